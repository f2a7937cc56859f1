declare const TWINTICK_WORKER_SOURCE: string;
declare const TWINTICK_REPORT_WORKER_SOURCE: string;
