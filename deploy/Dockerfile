# From the project's root: docker build -f deploy/Dockerfile -t boundary-explorer .
FROM python:3.11-slim-bookworm AS runtime

RUN apt-get update && apt-get install -y --no-install-recommends nodejs npm
COPY constraints.txt /app/
RUN pip install --no-cache-dir -c /app/constraints.txt backports.zstd
COPY explorer/__init__.py /app/explorer/
COPY explorer/hosts/__init__.py /app/explorer/hosts/
COPY explorer/hosts/runtime /app/explorer/hosts/runtime
RUN cd /app && BOUNDARY_EXPLORER_RUNTIME=/runtime python -m explorer.hosts.runtime && chmod -R a+rX /runtime

FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends nginx \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 explorer

WORKDIR /app
COPY requirements.txt constraints.txt ./
RUN pip install --no-cache-dir -r requirements.txt -c constraints.txt
COPY . .
RUN chmod -R a+rX . && python -m compileall -q .

COPY --from=runtime /runtime /runtime
ENV BOUNDARY_EXPLORER_RUNTIME=/runtime

USER 10001
EXPOSE 8080
ENTRYPOINT ["python", "-m", "deploy.host", "--address", "0.0.0.0"]
