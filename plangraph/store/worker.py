"""Making calls in another thread. Unlike an executor's thread, this one does not keep the process from ending."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Worker:
    """It makes its calls one after another."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        Thread(target=self._work, name="plangraph", daemon=True).start()

    def submit(self, call: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((call, future))
        return future

    def stop(self) -> None:
        """The thread ends after the calls that it has been given. This does not wait for them."""
        self._jobs.put(None)

    def _work(self) -> None:
        for call, future in iter(self._jobs.get, None):
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)


def in_background(call: Callable[[], T]) -> Future[T]:
    worker = Worker()
    future = worker.submit(call)
    worker.stop()
    return future
