// Draws each chart that the server described, in the page's own colours.

const language = document.documentElement.lang;
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const shortened = (label, most) => (label.length > most ? `${label.slice(0, most - 1)}…` : label);

function dataset({ label, tone, values }, { kind, stacked, marks }, isFirst) {
  const common = { label, data: values };
  if (kind === "line") {
    const isMarked = values.map((_, index) => isFirst && Boolean(marks[index]));
    const usualRadius = values.length > 15 ? 0 : 3;
    const points = {
      pointRadius: isMarked.map((marked) => (marked ? 6 : usualRadius)),
      pointStyle: isMarked.map((marked) => (marked ? "rectRot" : "circle")),
    };
    const borderColor = colour(tone);
    const backgroundColor = colour(tone);
    return { ...common, ...points, borderColor, backgroundColor, borderWidth: isFirst ? 2.5 : 1.5 };
  }
  return {
    ...common,
    backgroundColor: colour(tone),
    borderColor: colour("surface"),
    borderWidth: stacked ? 0.5 : 0,
    borderRadius: 3,
    maxBarThickness: kind === "bars" ? 26 : 44,
  };
}

function figure(value, { unit, useGrouping }) {
  return `${value.toLocaleString(language, { useGrouping })}${unit}`;
}

function scales(chart) {
  const { kind, stacked, unit, labels, series } = chart;
  const names = {
    stacked,
    grid: { display: false },
    ticks: {
      maxRotation: 0,
      autoSkip: kind !== "bars",
      autoSkipPadding: 16,
      callback(index) {
        return shortened(labels[index], Math.max(18, Math.floor(this.chart.width / 18)));
      },
    },
  };
  const values = {
    stacked,
    max: unit === "%" ? 100 : undefined,
    border: { display: false },
    grid: { color: ({ tick }) => colour(tick?.value === 0 ? "edge" : "line") },
    ticks: {
      maxRotation: 0,
      maxTicksLimit: 6,
      precision: series.every(({ values }) => values.every(Number.isInteger)) ? 0 : undefined,
      callback: (value) => figure(value, chart),
    },
  };
  return kind === "bars" ? { x: values, y: names } : { x: names, y: values };
}

function configuration(chart) {
  const axis = chart.kind === "bars" ? "y" : "x";
  const label = (item) => `${item.dataset.label}: ${figure(item.raw, chart)}`;
  const footer = ([item]) => chart.marks[item?.dataIndex] ?? "";
  const hasValue = (item) => item.raw !== null;
  return {
    type: chart.kind === "line" ? "line" : "bar",
    data: {
      labels: chart.labels,
      datasets: chart.series.map((series, index) => dataset(series, chart, index === 0)),
    },
    options: {
      indexAxis: axis,
      locale: language,
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", axis, intersect: false },
      plugins: {
        legend: { display: false },
        tooltip: { filter: hasValue, callbacks: { label, footer } },
      },
      scales: scales(chart),
    },
  };
}

function drawAll() {
  Chart.defaults.color = colour("muted");
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  for (const element of document.querySelectorAll("[data-chart]")) {
    const canvas = element.querySelector("canvas");
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configuration(JSON.parse(element.querySelector("script").textContent)));
  }
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
document.addEventListener("charts-added", drawAll);
drawAll();
