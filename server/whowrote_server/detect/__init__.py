"""Between a request and the detector: the queue and the cache."""
