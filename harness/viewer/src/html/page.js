"use strict";
// Names and commands reach the document only through textContent.

const POLL_MS = 400;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const steps = [];
// `current` counts from 1. A `baseline` of 0 means the last earlier picture, of the same source if any.
const state = { current: 0, tab: "", comparing: false, baseline: 0, origin: undefined, turn: 0 };

function start() {
  listen();
  byId("following").hidden = !data.live;
  if (data.live) poll();
  else update(data);
}

async function poll() {
  try {
    const news = await getJson(`since/${steps.length}`);
    // The session was deleted and started again.
    if (steps.length > 0 && news.origin !== state.origin) return location.reload();
    state.origin = news.origin;
    update(news);
  } catch {
    showStatus("no contact; still trying", "lost");
  }
  setTimeout(poll, POLL_MS);
}

async function getJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function update({ session, steps: added }) {
  document.title = `${session.title} · Sketchrig previews`;
  setText("title", session.title);
  setText("name", session.name);
  const isLive = data.live && session.status === "active";
  showStatus(isLive ? "live" : session.status === "active" ? "saved copy" : session.status, isLive ? "live" : "");
  if (added.length === 0) return;
  const linked = steps.length === 0 && Number(location.hash.match(/^#step-(\d+)$/)?.[1]);
  const rows = document.createDocumentFragment();
  for (const step of added) rows.append(row(step, steps.push(step)));
  byId("steps").append(rows);
  byId("scrub").max = byId("baseline").max = steps.length;
  if (linked) choose(linked);
  else if (byId("follow").checked) select(steps.length);
  else showPosition();
}

function row(step, number) {
  const changes = (step.changes ?? "").split(", ").filter(Boolean);
  const about = element("span", "about");
  about.append(...changes.map((text) => element("span", `chip ${text.split(" ")[1]}`, text)));
  if (step.status === "error") about.append(element("span", "chip error", "capture failed"));
  if (step.status === "partial") about.append(element("span", "chip partial", "partial"));
  if (step.backend) about.append(element("span", "chip", [step.source, step.backend].filter(Boolean).join(" · ")));
  about.append(element("time", "", clock.format(Date.parse(step.time) || 0)));
  step.button = element("button");
  step.button.append(element("span", "number", number), element("code", "", step.command));
  if (step.note) step.button.append(element("span", "note", step.note));
  step.button.append(about);
  step.button.onclick = () => choose(number);
  const item = element("li");
  item.append(step.button);
  return item;
}

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

// The user's own choice: going back stops the following, and returning to the end resumes it.
function choose(number) {
  select(Math.min(Math.max(number, 1), steps.length));
  const isLast = (byId("follow").checked = state.current === steps.length);
  history.replaceState(null, "", isLast ? location.pathname : `#step-${state.current}`);
}

function select(number) {
  steps[state.current - 1]?.button.removeAttribute("aria-current");
  state.current = number;
  const { button } = steps[number - 1];
  button.setAttribute("aria-current", "step");
  // On a narrow screen the list is below the picture, which must stay in view.
  if (document.querySelector("nav").offsetTop <= document.querySelector("main").offsetTop) {
    button.scrollIntoView({ block: "nearest" });
  }
  showPosition();
  show();
}

function showPosition() {
  byId("scrub").value = state.current;
  byId("back").disabled = state.current <= 1;
  byId("forward").disabled = state.current >= steps.length;
  setText("position", `Step ${state.current} of ${steps.length}`);
}

async function previewOf(number) {
  const step = steps[number - 1];
  if (!step) return {};
  try {
    return (step.preview ??= await getJson(`steps/${number}`));
  } catch {
    return { missing: "This step cannot be fetched. Is `sketchrig previews watch` still running?" };
  }
}

async function show() {
  const turn = ++state.turn;
  const step = steps[state.current - 1];
  const baseline = state.baseline || lastBefore((it) => it.source === step.source) || lastBefore(() => true);
  const [preview, earlier] = await Promise.all([previewOf(state.current), previewOf(baseline)]);
  // Scrubbing asks faster than the answers come.
  if (turn !== state.turn) return;
  showPictures(preview, earlier, baseline);
  showDetails(step, preview);
}

function lastBefore(isWanted) {
  return steps.findLastIndex((step, at) => at < state.current - 1 && step.status !== "error" && isWanted(step)) + 1;
}

function showPictures(preview, earlier, baseline) {
  const pictures = picturesOf(preview);
  const chosen = pictures.find((it) => it.id === state.tab) ?? pictures[0];
  const [ownBefore, ownAfter] = ["before", "after"].map((role) => pictures.find((it) => it.role === role));
  const isDiff = Boolean(ownBefore && ownAfter);
  const older = picturesOf(earlier);
  const before = isDiff ? ownBefore : older.find((it) => it.id === chosen?.id) ?? older[0];
  byId("compare").disabled = !before || !chosen;
  const isComparing = state.comparing && !byId("compare").disabled;
  byId("compare").setAttribute("aria-pressed", isComparing);
  byId("comparison").hidden = !isComparing;
  byId("baseline-label").hidden = !isComparing || isDiff;
  byId("baseline").value = baseline;
  byId("frame").hidden = !chosen;
  byId("missing").hidden = Boolean(chosen);
  setText("missing", preview.missing ?? "This bundle has no picture.");
  byId("tabs").replaceChildren(...(pictures.length > 1 ? pictures.map((it) => tab(it, it === chosen && !(isComparing && isDiff))) : []));
  if (chosen) setPicture("picture", isComparing && isDiff ? ownAfter : chosen);
  if (!isComparing) return;
  setPicture("earlier", before);
  setText("earlier-tag", isDiff ? "Before" : `Before: step ${baseline}`);
  setText("later-tag", isDiff ? "After" : `After: step ${state.current}`);
}

function tab(picture, isPressed) {
  const name = picture.role === "hero" ? "main" : picture.id.replace("-", " ");
  const button = element("button", "", name.charAt(0).toUpperCase() + name.slice(1));
  button.title = picture.label;
  button.setAttribute("aria-pressed", isPressed);
  button.onclick = () => change({ tab: picture.id, comparing: false });
  return button;
}

function showDetails(step, { summary = {}, files = [], id, fingerprint }) {
  setText("headline", summary.headline ?? "No preview");
  setText("command", step.command);
  const remarks = (texts, kind) => (texts ?? []).filter(Boolean).map((text) => element("li", kind, text));
  byId("remarks").replaceChildren(
    ...remarks([step.note], ""), ...remarks(summary.warnings, "warning"), ...remarks(summary.next_actions, ""));
  byId("files").replaceChildren(...files.filter((file) => file.url !== null).map(link));
  const facts = { ...summary.facts, reason: step.reason, time: step.time, bundle: id, fingerprint };
  byId("facts").replaceChildren(...Object.entries(facts).filter(([, value]) => value).flatMap(
    ([name, value]) => [element("dt", "", name.replaceAll("_", " ")), element("dd", "", value)]));
}

function link(file) {
  return Object.assign(element("a", "", file.name), { href: urlOf(file), download: file.name, title: file.label });
}

function listen() {
  byId("scrub").oninput = (event) => choose(event.target.valueAsNumber);
  byId("back").onclick = () => choose(state.current - 1);
  byId("forward").onclick = () => choose(state.current + 1);
  byId("follow").onchange = (event) => event.target.checked && choose(steps.length);
  byId("compare").onclick = () => change({ comparing: !state.comparing, baseline: 0 });
  byId("baseline").onchange = (event) => change({ baseline: steps[event.target.valueAsNumber - 1] ? event.target.valueAsNumber : 0 });
  byId("wipe").oninput = (event) => byId("frame").style.setProperty("--wipe", `${event.target.value}%`);
  byId("picture").onload = ({ target }) => byId("frame").style.setProperty("--aspect", target.naturalWidth / target.naturalHeight);
  document.onkeydown = (event) => {
    const actions = { ArrowLeft: "back", ArrowUp: "back", ArrowRight: "forward", ArrowDown: "forward", c: "compare", C: "compare" };
    if (!actions[event.key] || event.target.tagName === "INPUT" || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    byId(actions[event.key]).click();
  };
}

function change(settings) {
  Object.assign(state, settings);
  show();
}

function picturesOf({ files = [] }) {
  const pictures = files.filter((file) => file.isPicture && file.url !== null);
  return pictures.sort((one, other) => (other.role === "hero") - (one.role === "hero"));
}

function urlOf({ url }) {
  return typeof url === "number" ? data.embedded[url] : url;
}

function setPicture(id, picture) {
  Object.assign(byId(id), { src: urlOf(picture), alt: picture.label });
}

function showStatus(text, className) {
  setText("status", text);
  byId("status").className = className;
}

// Leaves the same text alone, so that a poll neither drops a selection nor is read aloud again.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function element(tag, className = "", textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

start();
