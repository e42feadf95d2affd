// Fetches a table's files while its guests wait, so that a hundred phones don't all ask for them at the start.
// One at a time, as a tunnel carries only so many. Safari has no <link rel="prefetch">.

async function fetchAhead(addresses) {
  for (const address of addresses) {
    await fetch(address)
      .then((response) => response.blob())
      .catch(() => {}); // the table will ask for it itself
  }
}

const list = document.querySelector("meta[name=fetch-ahead]");
if (list) fetchAhead(list.content.split(" "));
