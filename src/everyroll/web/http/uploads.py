"""How the API describes a file that is a request's body."""

from typing import Annotated

from fastapi import Query

UPLOAD = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}
FileName = Annotated[str, Query(max_length=255, description="The file's name.")]
