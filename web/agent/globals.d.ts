declare const TWINTICK_WORKER_SOURCE: string;
