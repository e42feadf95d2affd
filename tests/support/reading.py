"""Pages as a guest reads them, and stored rounds as a cheat would alter them."""

import html
import json
import re

from tests.support.databases import sql


def text_of(response):
    return text_in(response.text)


def links_in(response):
    """Each link's address by its text. Of two with one text, the first."""
    found = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', response.text, re.DOTALL)
    return {text_in(label): html.unescape(address) for address, label in reversed(found)}


def alter_round(server, code, number, alter):
    where = f"WHERE code = '{code}' AND number = {number}"
    [(stored,)] = sql(server.database, f"SELECT record FROM rounds {where}")
    record = json.loads(stored)
    alter(record)
    sql(server.database, f"UPDATE rounds SET record = '{json.dumps(record, separators=(',', ':'))}' {where}")


def text_in(markup):
    inline = re.sub(r"</?(bdi|strong)>", "", markup)
    return html.unescape(" ".join(re.sub(r"<[^>]+>", " ", inline).split()))
