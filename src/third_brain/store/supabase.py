"""The Supabase connection, through its client's `rpc`."""

from typing import Any

import httpx
from postgrest.exceptions import APIError
from supabase import ClientOptions, SupabaseException, create_client

from third_brain.errors import DatabaseUnavailable, SchemaError, SettingsError, ThirdBrainError
from third_brain.store.database import refusal

_PAUSED = 540
_BAD_KEY = ("401", "403", "42501", "PGRST301", "PGRST302", "PGRST303")
# PostgREST's connection errors, and Postgres's for a lost or closing connection.
_PASSING = ("PGRST00", "08", "57P")


class SupabaseConnection:
    def __init__(self, url: str, key: str) -> None:
        # The client's own HTTP/2 connection is not safe to share between threads.
        self._http = httpx.Client(timeout=httpx.Timeout(30, connect=5), event_hooks={"response": [_check_gateway]})
        options = ClientOptions(httpx_client=self._http, auto_refresh_token=False, persist_session=False)
        try:
            self._client = create_client(url.rstrip("/").removesuffix("/rest/v1"), key, options)
        except SupabaseException:
            raise SettingsError("SUPABASE_URL should look like https://<project>.supabase.co.") from None

    def send(self, calls: str, commit_key: str | None) -> list[Any]:
        try:
            answer = self._client.rpc("third_brain_call", {"calls": calls, "commit_key": commit_key}).execute()
        except httpx.RequestError as error:
            raise DatabaseUnavailable(
                f"Cannot reach Supabase ({type(error).__name__}). Check the network and SUPABASE_URL."
            ) from None
        except APIError as error:
            raise _translated(error) from None
        if not isinstance(answer.data, list) or not answer.data:  # the client passes any body on
            raise DatabaseUnavailable("Supabase's answer made no sense. Check the network and SUPABASE_URL.")
        return answer.data

    def install(self, script: str) -> None:
        raise SchemaError(
            "Supabase lacks this version's tables or functions. "
            "Paste the output of `third-brain db sql` into its SQL editor and run it."
        )

    def close(self) -> None:
        self._http.close()


def _check_gateway(response: httpx.Response) -> None:
    """The gateway's own errors carry no code, and the client drops their status. The call may or may not have run."""
    status = response.status_code
    if status == _PAUSED:
        raise DatabaseUnavailable("The Supabase project is paused. Restore it in Supabase's dashboard.")
    if status in (408, 429) or status > 500 or (status == 500 and b'"code"' not in response.read()):
        raise DatabaseUnavailable(f"Supabase is not answering ({status}). Try again in a moment.")


def _translated(error: APIError) -> ThirdBrainError:
    code, message = str(error.code), error.message or ""
    if code in _BAD_KEY or (error.code is None and "API key" in message):
        return SettingsError("Supabase refused SUPABASE_SERVICE_ROLE_KEY. Use the project's secret key.")
    if code.startswith(_PASSING):
        return DatabaseUnavailable(f"Supabase is not answering ({code}). Try again in a moment.")
    return refusal(code, message)
