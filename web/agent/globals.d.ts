declare const TWINTICK_WORKER_SOURCE: string;
declare const TWINTICK_ANALYST_SOURCE: string;
