// The reader's enhancements. Every page can be read without them.

import { mendContent, mendTheme } from "./access.js";
import { setUpCharts } from "./charts.js";
import { addCopyButtons } from "./copy.js";
import "./explainer.js";
import { returnToPlace } from "./place.js";
import "./previews.js";
import "./read-first.js";
import "./search-box.js";
import { noteFolds } from "./to-paper.js";
import { polishText } from "./typography.js";

function setUp() {
  const article = document.querySelector("article");
  mendTheme();
  if (!article) return;
  polishText(article);
  addCopyButtons(article);
  setUpCharts(article);
  mendContent(article);
  noteFolds();
  const errors = article.querySelector(".p-elsewhere");
  if (errors) import("./errors.js").then(({ showErrors }) => showErrors(errors));
  if (article.querySelector(".p-coverage")) import("./coverage.js").then(({ linkCounts }) => linkCounts(article));
  returnToPlace();
}

// Material announces each page, also those that its instant navigation swaps in.
if (window.document$) window.document$.subscribe(setUp);
else setUp();
