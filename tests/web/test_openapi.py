import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.support.api import play_round

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


def try_out(operation, host):
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode]))
    @settings(max_examples=60)
    def answers_fit(case):
        case.call_and_validate(checks=CHECKS)
        if "code" in (case.path_parameters or {}):
            case.path_parameters["code"] = host.host().code if case.method == "DELETE" else host.code
        case.call_and_validate(headers=host.headers, checks=CHECKS)

    answers_fit()


def test_generated_requests_meet_no_server_error_and_answers_fit_the_schema(server):
    guests = server.api.table("Ann", "Bo", preset="casino", hints=True)
    play_round(guests)
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == 12
    for operation in operations:
        try_out(operation, guests[0])
