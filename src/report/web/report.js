const results = JSON.parse(document.getElementById("results").textContent);
for (const scenario of results.scenarios) {
  document.body.appendChild(document.createElement("h2")).append(`${scenario.name}: ${scenario.status}`);
  for (const screen of scenario.runs.flatMap((run) => run.exhibit?.screens ?? []))
    for (const png of [screen.expected, screen.actual, screen.diff].filter(Boolean))
      document.body.appendChild(new Image()).src = `data:image/png;base64,${png}`;
}
