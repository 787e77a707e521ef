"""What `/metrics` reports, in Prometheus's format."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

REQUESTS = Counter("whowrote_requests", "Requests answered.", ["route", "status"])
REQUEST_SECONDS = Histogram("whowrote_request_seconds", "Time to answer a request.", ["route"])
TEXTS = Counter("whowrote_texts", "Texts answered, cached ones included.", ["verdict"])
CACHE_HITS = Counter("whowrote_cache_hits", "Texts answered from the cache.")
DROPPED = Counter("whowrote_dropped_texts", "Texts left unscored because their client left.")
WAITING = Gauge("whowrote_queue_requests", "Requests that wait for the model or are being scored.")
QUEUE_SECONDS = Histogram("whowrote_queue_seconds", "A request's wait for its first turn.")
DETECT_SECONDS = Histogram("whowrote_detect_seconds", "Time of one call to the detector.")
CALL_TEXTS = Histogram(
    "whowrote_call_texts", "Texts in one call to the detector.", buckets=(1, 2, 4, 8, 16, 32, 64)
)
