from http.cookiejar import DefaultCookiePolicy

import pytest
import requests
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.api import answer, play_round
from tests.support.tournament_api import attempt_tournament

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
KEY = "correct horse battery staple"
SHARES = 6  # of the operations, each on a server that the others have not changed


def try_out(operation, host, tournament, session):
    """First as a stranger, and then as someone who may, at a table or tournament that exists."""
    statuses = set()

    def code():
        destroys = operation.method.upper() == "DELETE" and operation.path.endswith("{code}")
        if "/tournaments/" in operation.path:
            return answer(attempt_tournament(host), 201)["code"] if destroys else tournament
        return host.host().code if destroys else host.code

    def headers():
        if "/operator/" in operation.path:
            return {"Authorization": f"Bearer {KEY}"}
        return host.api.guest("Cy").headers if operation.label == "DELETE /api/v1/me" else host.headers

    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    @settings(max_examples=60)
    def answers_fit(case):
        case.call_and_validate(session=session, checks=CHECKS)
        if "code" in (case.path_parameters or {}):
            case.path_parameters["code"] = code()
        statuses.add(case.call_and_validate(session=session, headers=headers(), checks=CHECKS).status_code)

    answers_fit()
    assert statuses != {401}, operation.label  # some cases leave the token out on purpose


@pytest.mark.parametrize("share", range(SHARES))
def test_generated_requests_meet_no_server_error_and_answers_fit_the_schema(start_server, share):
    server = start_server("--operator-key", KEY)
    guests = server.api.table("Ann", "Bo", preset="casino", hints=True)
    play_round(guests)
    tournament = answer(attempt_tournament(guests[0]), 201)["code"]
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == 57
    with requests.Session() as session:
        session.trust_env = False
        session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))  # or the stranger would be known
        for operation in operations[share::SHARES]:
            try_out(operation, guests[0], tournament, session)
