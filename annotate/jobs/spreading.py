"""One training run in several processes, a GPU each, as `torchrun` would start them. They load no Django."""

import os
import socket
from collections.abc import Callable
from multiprocessing.queues import SimpleQueue
from typing import Any

import torch
from torch import distributed, multiprocessing

from explain.errors import InputError
from explain.progress import Progress
from narrate.neural import training
from narrate.neural.loop import Event

LOOPBACK = "127.0.0.1"
LOOK_EVERY = 0.2  # seconds


def train(processes: int, *, progress: Progress, on_event: Callable[[Event], None], **arguments: Any) -> dict[str, Any]:
    """As `training.train`. If `progress` raises, or one process fails, they all end."""
    if processes == 1:
        return training.train(**arguments, progress=progress, on_event=on_event)
    if 0 < (gpus := torch.cuda.device_count()) < processes:
        raise InputError(f"SAYWHY_TRAINING_PROCESSES is {processes}, but each needs a GPU and the worker has {gpus}.")
    messages = multiprocessing.get_context("spawn").SimpleQueue()
    store = _meeting_place()
    peers = multiprocessing.spawn(_peer, (processes, store.port, arguments, messages), processes, join=False)
    latest: dict[str, Any] = {"progress": (0, f"Starting {processes} processes")}

    def listen() -> None:
        while not messages.empty():
            kind, content = messages.get()
            latest[kind] = content
            if kind == "event":
                on_event(content)
        if "error" in latest:
            raise InputError(latest["error"])
        progress(*latest["progress"])

    try:
        while not peers.join(LOOK_EVERY):
            listen()
    except multiprocessing.ProcessExitedException as error:
        raise InputError(f"A training {error}, most likely for lack of memory.") from None
    except multiprocessing.ProcessRaisedException:
        listen()  # it may only have lost a peer, which said why
        raise
    finally:
        for process in peers.processes:
            process.kill()
            process.join()
    listen()
    return latest["summary"]


def _meeting_place() -> distributed.TCPStore:
    """Left to itself, the store would listen on every address, and it asks for no password."""
    listener = socket.create_server((LOOPBACK, 0))
    port = listener.getsockname()[1]
    return distributed.TCPStore(LOOPBACK, port, is_master=True, master_listen_fd=listener.detach())


def _peer(rank: int, processes: int, port: int, arguments: dict[str, Any], messages: SimpleQueue) -> None:
    os.environ.update(RANK=str(rank), LOCAL_RANK=str(rank), WORLD_SIZE=str(processes))
    os.environ.update(MASTER_ADDR=LOOPBACK, MASTER_PORT=str(port), TORCHELASTIC_USE_AGENT_STORE="True")
    os.environ["GLOO_SOCKET_IFNAME"] = os.environ["NCCL_SOCKET_IFNAME"] = socket.if_indextoname(1)  # loopback
    torch.set_num_threads(max(1, torch.get_num_threads() // processes))
    try:
        summary = training.train(
            **arguments,
            progress=lambda *state: messages.put(("progress", state)),
            on_event=lambda event: messages.put(("event", event)),
        )
    except InputError as error:
        messages.put(("error", str(error)))
    else:
        if rank == 0:
            messages.put(("summary", summary))
