"""The name under which a browser saves a download."""


def download_headers(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="blackjack-{name}"'}
