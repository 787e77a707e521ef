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

_SLOW = (0.1, 0.5, 1, 2, 5, 10, 30, 60, 300)
JOBS = Counter("whowrote_jobs", "Writing and retention jobs that ended.", ["queue", "outcome"])
JOBS_WAITING = Gauge("whowrote_queue_jobs", "Jobs that wait or run.", ["queue"])
JOB_QUEUE_SECONDS = Histogram(
    "whowrote_job_queue_seconds", "A job's wait.", ["queue"], buckets=_SLOW
)
JOB_SECONDS = Histogram("whowrote_job_seconds", "Time that a job ran.", ["queue"], buckets=_SLOW)
