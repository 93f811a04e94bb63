"""One module per category. A solver takes an agent and the first reading, and is named after its task."""

from benchmarks.miniwob.solvers import autocomplete, clicking, dates, dragging, forms, menus, scrolling, sliders

TASKS = {
    solver.__name__.replace("_", "-"): (module.__name__.rpartition(".")[2], solver)
    for module in (clicking, forms, autocomplete, dates, sliders, menus, scrolling, dragging)
    for solver in module.SOLVERS
}
