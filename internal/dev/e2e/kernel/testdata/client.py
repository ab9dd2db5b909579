"""A kernel's client. It answers each line of JSON on stdin with one on stdout."""

import json
import sys
import time
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.manager import start_new_kernel

PATIENCE = 600  # seconds; for a busy machine

manager, client = start_new_kernel(kernel_name="novikoff", startup_timeout=PATIENCE)


def execute(request: dict[str, Any]) -> dict[str, Any]:
    """Run Code and then Queued. Interrupt once the file InterruptOn exists, or the output has that text."""
    client.session.metadata = request["Metadata"] or {}
    sent = [client.execute(code, allow_stdin=True) for code in (request["Code"], request["Queued"]) if code]
    result: dict[str, Any] = {"stdout": "", "stderr": "", "error": "", "shown": [], "types": []}
    sign, interrupted, deadline = request["InterruptOn"], 0.0, time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        if sign and not interrupted and (sign in result["stdout"] or Path(sign).exists()):
            time.sleep(float(request["InterruptAfter"]))
            interrupted = time.monotonic()
            manager.interrupt_kernel()
        if client.stdin_channel.msg_ready():
            client.get_stdin_msg()
            client.input(request["Input"])
        try:
            message = client.get_iopub_msg(timeout=0.05)
        except Empty:
            continue
        kind, content, parent = message["msg_type"], message["content"], message["parent_header"].get("msg_id")
        if parent not in sent:
            continue
        result["types"].append(kind)
        if kind == "stream":
            result[content["name"]] += content["text"]
        elif kind == "error":
            result["error"] += "\n".join(content["traceback"])
        elif kind == "display_data":
            result["shown"].append({name: str(value)[:2000] for name, value in content["data"].items()})
        elif content.get("execution_state") == "idle" and parent == sent[-1]:
            break
    result["interruptTook"] = interrupted and time.monotonic() - interrupted
    result["status"] = " ".join(client.get_shell_msg(timeout=1)["content"]["status"] for _ in sent)
    return result


def open_comm() -> dict[str, Any]:
    """Connect as the script of GoNB's widgets does, and return the first message back."""
    client.comm_info(reply=True, timeout=PATIENCE)
    opening = {"comm_id": "a", "target_name": "gonb_comm", "kernel_id": ""}
    client.shell_channel.send(client.session.msg("comm_open", opening))
    while (message := client.get_iopub_msg(timeout=PATIENCE))["msg_type"] != "comm_msg":
        pass
    return {"stdout": json.dumps(message["content"])}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    if request["Kind"] == "execute":
        return execute(request)
    if request["Kind"] == "comm":
        return open_comm()
    before, _, after = request["Code"].partition("|")
    return dict(getattr(client, request["Kind"])(before + after, len(before), reply=True, timeout=PATIENCE)["content"])


try:
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
finally:
    manager.shutdown_kernel()
