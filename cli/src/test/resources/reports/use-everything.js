// Uses a report as a reader would, and leaves in the page what came of it.
(() => {
  function note(kind, text) {
    const element = Object.assign(document.createElement('output'), { className: kind });
    element.textContent = encodeURIComponent(text);
    document.body.append(element);
  }

  for (const select of document.querySelectorAll('select')) {
    for (const option of select.options) {
      option.selected = true;
      select.dispatchEvent(new Event('change', { bubbles: true }));
    }
  }

  for (const chart of document.querySelectorAll('.chart')) {
    const { left, top } = chart.getBoundingClientRect();
    const series = JSON.parse(chart.nextElementSibling.textContent).series.filter((each) => each.shape === 'box');
    for (const [x, y, width, height] of series.flatMap((each) => each.data.slice(0, 3))) {
      const place = { clientX: left + x + width / 2, clientY: top + y + height / 2, bubbles: true };
      chart.querySelector('svg').dispatchEvent(new MouseEvent('mousemove', place));
      note('tip', chart.querySelector('.tip')?.textContent);
    }
  }

  const RealBlob = Blob;
  let saved;
  window.Blob = function (parts, options) {
    saved = parts.join('');
    return new RealBlob(parts, options);
  };
  HTMLAnchorElement.prototype.click = function () {
    note(this.download.split('.').at(-1), saved);
  };
  document.querySelectorAll('button').forEach((button) => button.click());

  performance.getEntriesByType('resource').forEach((request) => note('request', request.name));
  document.querySelectorAll('b').forEach((element) => note('markup', element.outerHTML));
  document.querySelectorAll('.chart').forEach((chart) => note('chart', chart.querySelectorAll('svg path').length));
})();
