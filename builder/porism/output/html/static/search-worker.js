// Stands in for Material's search worker. Every page starts it, so it loads nothing until a query.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
let latest;

onmessage = async ({ data: { type, data } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type !== QUERY) return;
  latest = data;
  const isWanted = () => latest === data;
  const items = data.trim()
    ? await (await import("./search-results.js")).results(data, isWanted)
    : [];
  if (isWanted()) postMessage({ type: RESULT, data: { items } });
};
