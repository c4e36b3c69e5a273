// Saves a table's text, or a figure as an SVG file that stands on its own.
(() => {
  function svgOf(figure) {
    const svg = figure.querySelector('svg').cloneNode(true);
    svg.removeAttribute('style');
    // Converters to PDF ignore this attribute, and would set all text too high.
    for (const text of svg.querySelectorAll('[dominant-baseline]')) {
      text.removeAttribute('dominant-baseline');
      text.setAttribute('dy', '0.35em');
    }
    svg.setAttribute('viewBox', `0 0 ${svg.getAttribute('width')} ${svg.getAttribute('height')}`);
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + new XMLSerializer().serializeToString(svg);
  }

  for (const button of document.querySelectorAll('button[data-file]')) {
    button.addEventListener('click', () => {
      const text = button.dataset.text ?? svgOf(button.closest('figure'));
      const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
      Object.assign(document.createElement('a'), { href, download: button.dataset.file }).click();
      URL.revokeObjectURL(href);
    });
  }
})();
