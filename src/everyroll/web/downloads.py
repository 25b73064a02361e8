"""The header that makes an answer a file, whatever its name holds."""

import re
from urllib.parse import quote


def attached(name: str, suffix: str) -> dict[str, str]:
    stem = re.sub(r"\W+", "-", name.lower()).strip("-") or "everyroll"
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(stem)}{suffix}"}
