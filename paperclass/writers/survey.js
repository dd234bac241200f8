// Filters the survey's papers by words, flag and topic, and keeps the counts in step.
"use strict";

const form = document.getElementById("filters");
const tally = document.getElementById("count");
const showAll = document.querySelector("#summary button");
const papers = Array.from(document.querySelectorAll("article"), (element) => ({
  element,
  topic: element.dataset.topic.split(" ").filter(Boolean),
  flag: element.dataset.flag.split(" "),
}));

// Case and accents do not matter to a search.
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// Leaves out the labels on every card, or "method" would find every paper.
function textOf(paper) {
  const parts = () => paper.element.querySelectorAll("h2, p, li, dd:not(.none)");
  return (paper.text ??= fold(Array.from(parts(), (part) => part.textContent).join("\n")));
}

// Shows beside each choice how many papers it would leave.
function recount(group, candidates) {
  const counts = new Map();
  for (const key of candidates.flatMap((paper) => paper[group])) {
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const most = Math.max(1, ...counts.values());
  for (const input of form.querySelectorAll(`[name=${group}]`)) {
    const count = input.value ? (counts.get(input.value) ?? 0) : candidates.length;
    const label = input.parentElement;
    label.classList.toggle("empty", count === 0);
    label.querySelector("b").textContent = count.toLocaleString("en");
    label.querySelector("rect")?.setAttribute("width", `${(100 * count) / most}%`);
  }
}

function filter() {
  const { words, flag, topic } = Object.fromEntries(new FormData(form));
  const wanted = fold(words).split(/\s+/).filter(Boolean);
  const found = papers.filter((paper) => wanted.every((word) => textOf(paper).includes(word)));
  const hasFlag = (paper) => !flag || paper.flag.includes(flag);
  const hasTopic = (paper) => !topic || paper.topic.includes(topic);
  const shown = new Set(found.filter(hasFlag).filter(hasTopic));
  for (const paper of papers) paper.element.toggleAttribute("hidden", !shown.has(paper));
  recount("topic", found.filter(hasFlag));
  recount("flag", found.filter(hasTopic));

  const chosen = form.querySelectorAll(":checked:not([value='']) + span");
  const names = Array.from(chosen, (name) => name.textContent);
  if (wanted.length) names.push(`“${words.trim()}”`);
  const [part, whole] = [shown.size, papers.length].map((count) => count.toLocaleString("en"));
  tally.textContent = [`Showing ${part} of ${whole}`, ...names].join(" · ");
  showAll.hidden = names.length === 0;
}

form.addEventListener("input", () => {
  filter();
  window.scrollTo(0, Math.min(window.scrollY, document.querySelector("main").offsetTop));
});
form.addEventListener("submit", (event) => event.preventDefault());

function clear() {
  form.reset();
  filter();
}

showAll.addEventListener("click", () => {
  clear();
  form.querySelector(":checked").focus(); // the button has hidden itself
});
// A link to a duplicate may lead to a paper that the filters hide.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link && document.querySelector(link.hash).hidden) clear();
});
// Coming back from a paper's file, the browser restores the form.
window.addEventListener("pageshow", filter);
