// Switches between the page's views.

const tabs = [...byId("tabs").children];

function selectTab(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

for (const [place, tab] of tabs.entries()) {
  tab.onclick = () => selectTab(tab);
  tab.onkeydown = ({ key }) => {
    const next = { ArrowLeft: tabs.at(place - 1), ArrowRight: tabs[(place + 1) % tabs.length] }[key];
    if (!next) return;
    selectTab(next);
    next.focus();
  };
}
