"""The Supabase connection, through its client's `rpc`."""

from typing import Any, cast

import httpx
from postgrest.exceptions import APIError
from supabase import ClientOptions, SupabaseException, create_client

from third_brain.errors import DatabaseUnavailable, SchemaError, SettingsError, ThirdBrainError
from third_brain.store.database import refusal

_PAUSED = "540"
_BAD_KEY = ("401", "403", "42501", "PGRST301", "PGRST302", "PGRST303")
# Gateway statuses, PostgREST's connection errors, and Postgres's for a lost or closing connection.
_PASSING = ("408", "429", "500", "502", "503", "504", "52", "54", "PGRST00", "08", "57P")


class SupabaseConnection:
    def __init__(self, url: str, key: str) -> None:
        # The client's own HTTP/2 connection is not safe to share between threads.
        self._http = httpx.Client(timeout=httpx.Timeout(30, connect=5))
        options = ClientOptions(httpx_client=self._http, auto_refresh_token=False, persist_session=False)
        try:
            self._client = create_client(url.rstrip("/").removesuffix("/rest/v1"), key, options)
        except SupabaseException:
            raise SettingsError("SUPABASE_URL should look like https://<project>.supabase.co.") from None

    def send(self, calls: str, commit_key: str | None) -> list[Any]:
        try:
            answer = self._client.rpc("third_brain_call", {"calls": calls, "commit_key": commit_key}).execute()
        except httpx.TransportError as error:
            raise DatabaseUnavailable(
                f"Cannot reach Supabase ({type(error).__name__}). Check the network and SUPABASE_URL."
            ) from None
        except APIError as error:
            raise _translated(error) from None
        return cast(list[Any], answer.data)

    def install(self, script: str) -> None:
        raise SchemaError(
            "Supabase lacks this version's tables or functions. "
            "Paste the output of `third-brain db sql` into its SQL editor and run it."
        )

    def close(self) -> None:
        self._http.close()


def _translated(error: APIError) -> ThirdBrainError:
    code, message = str(error.code), error.message or ""
    if code == _PAUSED:
        return DatabaseUnavailable("The Supabase project is paused. Restore it in Supabase's dashboard.")
    if code in _BAD_KEY or "API key" in message:
        return SettingsError("Supabase refused SUPABASE_SERVICE_ROLE_KEY. Use the project's secret key.")
    if code.startswith(_PASSING) and not (len(code) == 5 and code.startswith("54")):
        return DatabaseUnavailable(f"Supabase is not answering ({code}). Try again in a moment.")
    return refusal(code, message)
