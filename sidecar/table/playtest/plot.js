/**
 * One measure under each set of rules: a dot for the mean, and a line for its 95% interval.
 * @typedef {{mean: number, low: number, high: number}} Interval
 */

import { html } from "../../client/view.js";

/**
 * Round ends that hold every interval. They need not reach 0, since nothing is read from a length.
 * @param {Interval[]} intervals
 * @returns {[number, number]}
 */
export function axisFor(intervals) {
  const low = Math.min(...intervals.map((one) => one.low));
  const high = Math.max(...intervals.map((one) => one.high));
  const span = high - low || high || 1;
  const power = 10 ** Math.floor(Math.log10(span));
  const step = span / power < 2 ? power / 2 : power;
  const [from, to] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  const steps = from < to ? [from, to] : [0, to || 1 / step];
  return /** @type {[number, number]} */ (steps.map((count) => Number((count * step).toPrecision(12))));
}

/**
 * @param {string} label
 * @param {[name: string, interval: Interval][]} rows the first is the one that the others are held against
 * @param {boolean} isShare
 */
export function plot(label, rows, isShare) {
  const [from, to] = axisFor(rows.map(([, interval]) => interval));
  const x = (/** @type {number} */ value) => `${(100 * (value - from)) / (to - from)}%`;
  const [scale, unit] = isShare ? [100, "%"] : [1, ""];
  const decimals = isShare ? 0 : to - from < 1 ? 2 : 1;
  const figure = (/** @type {number} */ value) => `${(value * scale).toFixed(decimals)}${unit}`;
  const end = (/** @type {number} */ value) => `${Number((value * scale).toPrecision(6))}${unit}`;
  const [[, first]] = rows;
  const row = (/** @type {[string, Interval]} */ [name, { mean, low, high }]) => {
    const range = `${figure(low)} to ${figure(high)}`;
    return html`<tr>
      <th scope="row">${name}</th>
      <td>
        <svg role="img" aria-label=${range}>
          <title>${range}</title>
          <rect x=${x(first.low)} width=${x(from + first.high - first.low)} height="100%" />
          <line x1=${x(low)} x2=${x(high)} y1="50%" y2="50%" />
          <circle cx=${x(mean)} cy="50%" r="4" />
        </svg>
      </td>
      <td>${figure(mean)}</td>
    </tr>`;
  };
  return html`<table class="plot">
    <caption>${label}</caption>
    <tbody>${rows.map(row)}</tbody>
    <tfoot aria-hidden="true"><tr><td /><td><div><span>${end(from)}</span><span>${end(to)}</span></div></td><td /></tr></tfoot>
  </table>`;
}
