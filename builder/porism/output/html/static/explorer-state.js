// The explorer's state is its URL's query. A value that makes no sense gives way to the default.

const DEFAULTS = {
  category: "",
  page: "",
  focus: "",
  depth: "1",
  direction: "both",
  open: "",
  colour: "kind",
  only: "",
  select: "",
};
const VALID = {
  depth: /^([1-9]\d{0,3}|all)$/,
  direction: /^(both|deps|users)$/,
  colour: /^(kind|provenance|proof|evidence)$/,
};
const PLACES = ["category", "page", "focus"];

// The part that decides which nodes there are.
export const shapeOf = (state) =>
  JSON.stringify([...PLACES, "depth", "direction", "open"].map((name) => state[name]));

export function readState() {
  const query = new URLSearchParams(location.search);
  const value = (name) => {
    const given = query.get(name)?.trim().normalize("NFC");
    return given && VALID[name]?.test(given) !== false ? given : DEFAULTS[name];
  };
  return Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, value(name)]));
}

// Going to another place leaves behind the old one and what was chosen there.
export function addressWith(changes) {
  const isMove = PLACES.some((name) => name in changes);
  const left = isMove ? { category: "", page: "", focus: "", open: "", select: "" } : {};
  const state = { ...readState(), ...left, ...changes };
  const query = String(
    new URLSearchParams(Object.entries(state).filter(([name, value]) => value !== DEFAULTS[name])),
  );
  return location.pathname + (query && `?${query}`);
}
