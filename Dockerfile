# docker build -t whowrote .                  for the CPU
# docker build -t whowrote --target cuda .    for an NVIDIA GPU

FROM node:22-bookworm-slim AS extension
WORKDIR /source/extension
COPY extension/ ./
RUN npm ci && npm run zip

FROM python:3.12-slim-bookworm AS build-cpu
WORKDIR /source
COPY . ./
COPY --from=extension /source/extension/.output/*.zip extension/.output/
RUN python -m venv /opt/whowrote \
    && /opt/whowrote/bin/pip install --no-cache-dir ".[parquet,write]" \
    && /opt/whowrote/bin/python -m spacy download en_core_web_sm --no-cache-dir

FROM build-cpu AS build-cuda
# Side by side, the two runtimes lose CUDA. The extras bring NVIDIA's libraries.
# hadolint ignore=DL3013
RUN /opt/whowrote/bin/pip uninstall --yes onnxruntime \
    && /opt/whowrote/bin/pip install --no-cache-dir "onnxruntime-gpu[cuda,cudnn]"

FROM python:3.12-slim-bookworm AS base
RUN useradd --uid 10001 --create-home --home-dir /data whowrote
ENV PATH=/opt/whowrote/bin:$PATH \
    WHOWROTE_HOME=/data \
    WHOWROTE_HOST=0.0.0.0 \
    WHOWROTE_PORT=8765
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['WHOWROTE_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["whowrote"]
CMD ["serve"]

FROM base AS cuda
COPY --from=build-cuda /opt/whowrote /opt/whowrote
ENV WHOWROTE_DEVICE=cuda \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility

FROM base AS cpu
COPY --from=build-cpu /opt/whowrote /opt/whowrote
