"""Reads the JSON that a browser sends, trusting none of it."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request

from sgc.runtime.session.record import Damaged, take

Data = dict[str, Any]
_LONGEST = 1 << 16


def parse(raw: bytes, longest: int) -> object:
    """Raises ValueError."""
    if len(raw) > longest:
        raise ValueError("too long")
    try:
        value = json.loads(raw)
        # Neither NaN nor half of a surrogate pair could be saved, or passed on to a browser.
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except RecursionError:
        raise ValueError("too deep") from None
    return value


async def body_of(request: Request) -> Data:
    # Another site's form cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "请求的内容应当是 JSON。")
    raw = b""
    async for chunk in request.stream():
        if len(raw := raw + chunk) > _LONGEST:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "请求的内容太长。")
    try:
        data = parse(raw, _LONGEST)
    except ValueError:
        data = None
    if not isinstance(data, dict):
        raise wrong("请求的内容应当是一个 JSON 对象。")
    return data


def field(data: Mapping[str, Any], key: str, shape: Any, default: Any = None) -> Any:
    """A null counts as left out."""
    try:
        return default if data.get(key) is None else take(data, key, shape)
    except Damaged:
        raise wrong(f"请求里的 {key} 格式不对。") from None


def wrong(why: str) -> HTTPException:
    return HTTPException(HTTPStatus.BAD_REQUEST, why)


def missing(why: str = "这里没有这一页。") -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, why)
