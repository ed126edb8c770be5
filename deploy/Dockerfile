# From the project's root: docker build -f deploy/Dockerfile -t boundary-explorer .
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends nginx \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 explorer

WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN chmod -R a+rX . && python -m compileall -q .

USER 10001
EXPOSE 8080
ENTRYPOINT ["python", "-m", "deploy.host", "--address", "0.0.0.0"]
