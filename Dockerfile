FROM python:3.11-slim

# PyTorch's index has the CPU build. The GPU worker's image takes the CUDA build from PyPI instead.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu

RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*
COPY constraints.txt /src/
RUN pip install --no-cache-dir --no-deps ${TORCH_INDEX:+--index-url $TORCH_INDEX} "$(grep '^torch==' /src/constraints.txt)"
COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --create-home --uid 1000 saywhy \
    && install -d -o saywhy -g saywhy /data

USER saywhy
WORKDIR /home/saywhy
ENV SAYWHY_HOME=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["saywhy"]
CMD ["web", "--host", "0.0.0.0"]
