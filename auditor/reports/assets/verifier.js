// The verifier's form, kept in step with the address's fragment.

const form = document.getElementById("inputs");
const fields = form.elements;
const TYPED = [...form.querySelectorAll("input")].map((input) => input.name);
const DEFAULT_CARDS = "8";
const EXAMPLE = { server_seed: "0123456789abcdef".repeat(4), client_seed: "example", beacon_signature: "ab".repeat(48), nonce: "1" };

let version;

function offer(select, choices, chosen) {
  select.replaceChildren(...choices.map((each) => new Option(each.name, each.id, false, each === chosen)));
  return chosen;
}

/** Fills the three lists. Returns what was asked for and not found, if anything. */
function choose(asked) {
  let unknown;
  const find = (choices, wanted, fits = (each) => each.id === wanted) => {
    const found = wanted ? choices.find(fits) : choices[0];
    if (!found) unknown ??= wanted;
    return found ?? choices[0];
  };
  const casino = offer(fields.casino, DATA.casinos, find(DATA.casinos, asked.casino));
  const isGame = (each) => (asked.game === "cards" ? each.versions[0].deck : each.id === asked.game);
  const { versions } = offer(fields.game, casino.games, find(casino.games, asked.game, isGame));
  const covers = ({ rounds }) => /^-?\d+$/.test(asked.round) && rounds && BigInt(rounds[0]) <= BigInt(asked.round) && BigInt(asked.round) < BigInt(rounds[1]);
  const isVersion = (each) =>
    (!asked.era || each.id === asked.era) && (!asked.chain || each.chain === asked.chain) && (!asked.round || covers(each));
  const wanted = asked.era || asked.round || asked.chain;
  const ofKnownRound = !wanted && versions.find(({ known }) => known?.includes(asked.hash?.trim().toLowerCase()));
  version = offer(fields.era, versions, ofKnownRound || find(versions, wanted, isVersion));
  fields.era.parentElement.hidden = versions.length === 1;
  for (const name of TYPED) fields[name].parentElement.hidden = !needed().includes(name);
  return unknown;
}

function needed() {
  if (version.link) return ["hash", "previous", "anchor"];
  return [
    "server_seed",
    version.commitment && "commitment",
    version.beacon ? "beacon_signature" : "client_seed",
    version.message.includes("{nonce}") && "nonce",
    version.deck && "cards",
  ].filter(Boolean);
}

/** A field's hex, in lower case. Empty if the field is. */
function hexOf(name, bytes) {
  const hex = fields[name].value.trim().toLowerCase().replace(/^0x/, "");
  if (hex && !(hex.length === 2 * bytes && /^[0-9a-f]+$/.test(hex))) {
    throw new Unplayable("bad_hash", { field: fields[name].parentElement.textContent.replace(/ \(.*/, ""), size: 2 * bytes });
  }
  return hex;
}

function explain() {
  const size = (method) => HASHES[method.split("-")[0]].size;
  if (version.link) {
    const [hash, previous, anchor] = needed().map((name) => hexOf(name, size(version.link)));
    return hash && explainRound(version, { hash, previous, anchor });
  }
  if (needed().some((name) => name !== "commitment" && !fields[name].value)) return null;
  const nonce = needed().includes("nonce") ? fields.nonce.value.trim() : String(version.first_nonce ?? 0);
  if (!/^\d+$/.test(nonce)) throw new Unplayable("bad_nonce");
  const client = version.beacon
    ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(fromHex(hexOf("beacon_signature", 48)))
    : fields.client_seed.value;
  return explainBet(version, {
    seeds: { server: fields.server_seed.value, client, nonce: String(BigInt(nonce)) },
    cards: /^\s*\d+\s*$/.test(fields.cards.value) ? Number(fields.cards.value) : 0,
    commitment: version.commitment && hexOf("commitment", size(version.commitment)),
  });
}

function show(unknown) {
  let shown;
  try {
    if (unknown) throw new Unplayable("unknown", { name: unknown });
    shown = explain() || { answer: [paragraph(say("waiting"))] };
    if (shown.steps && fields.era.length > 1) shown.answer.push(remark("versions", { version: version.name }));
  } catch (problem) {
    if (!(problem instanceof Unplayable)) throw problem;
    shown = { answer: [marked("warn", problem.key, problem.values)] };
  }
  for (const part of ["answer", "steps"]) document.getElementById(part).replaceChildren(...(shown[part] ?? []).filter(Boolean));
}

function readFragment() {
  const asked = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const unknown = choose(asked);
  for (const name of TYPED) fields[name].value = asked[name] ?? "";
  fields.cards.value ||= DEFAULT_CARDS;
  fields.anchor.value ||= version.anchor ?? "";
  show(unknown);
}

function update() {
  show();
  const given = ["casino", "game", "era", ...needed()].map((name) => [name, fields[name].value]);
  history.replaceState(null, "", `#${new URLSearchParams(given.filter(([, value]) => value))}`);
}

form.addEventListener("input", ({ target }) => {
  if (!TYPED.includes(target.name)) {
    const before = version;
    choose({ casino: fields.casino.value, game: fields.game.value, era: target.name === "era" ? target.value : "" });
    if (target.name !== "era" || version.chain !== before.chain) fields.anchor.value = version.anchor ?? "";
  } else if (target.name === "hash") {
    const given = { casino: fields.casino.value, game: fields.game.value }, before = version;
    choose({ ...given, hash: target.value });
    if (!version.known?.includes(target.value.trim().toLowerCase())) choose({ ...given, era: before.id });
    if (version.chain !== before.chain) fields.anchor.value = version.anchor ?? "";
  }
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
fields.example.addEventListener("click", () => {
  if (version.link) {
    fields.hash.value = version.known?.[0] ?? toHex(HASHES[version.link.split("-")[0]].of(utf8("example")));
    fields.previous.value = "";
  } else {
    for (const [name, value] of Object.entries(EXAMPLE)) fields[name].value = value;
    fields.commitment.value = version.commitment ? commit(version.commitment, EXAMPLE.server_seed) : "";
  }
  update();
});
addEventListener("hashchange", readFragment);
form.hidden = false;
readFragment();
