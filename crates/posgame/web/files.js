// Files on their way in and out.

import { html } from './dom.js';

const MOST_BYTES = 16 << 20;
const MOST_BYTES_UNPACKED = 256 << 20;

/** Compressed, in the base 64 of URLs. @param {Blob} file */
export async function pack(file) {
  const tooLarge = new Error('That is too large for the page, which takes 16 MiB once compressed. Use the command line.');
  if (file.size > MOST_BYTES_UNPACKED) throw tooLarge;
  if (file.size === 0) throw new Error('That file is empty.');
  const isPacked = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join() === '31,139';
  const stream = isPacked ? file.stream() : file.stream().pipeThrough(new CompressionStream('gzip'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  if (bytes.length > MOST_BYTES) throw tooLarge;
  let text = '';
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The bytes of `pack`, still compressed. @param {string} data */
export function decode(data) {
  const text = atob(data.replaceAll('-', '+').replaceAll('_', '/'));
  return new Blob([Uint8Array.from(text, (character) => character.charCodeAt(0))]);
}

/** @param {Blob} contents @param {string | null} game @param {string} extension */
export function download(contents, game, extension) {
  const href = URL.createObjectURL(contents);
  html('a', { href, download: `${(game ?? 'game').replace(/[^\w-]+/g, '-').slice(0, 60)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const PAINT = ['display', 'fill', 'stroke', 'stroke-width', 'stroke-dasharray', 'stroke-linecap', 'stroke-linejoin', 'opacity',
  'paint-order', 'font-family', 'font-size', 'font-weight', 'text-anchor', 'dominant-baseline'];

/** A picture as it looks now, with no need of the page's styles. @param {SVGSVGElement} picture */
export function standalone(picture) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  const originals = picture.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((element, index) => {
    const style = getComputedStyle(originals[index]);
    for (const name of PAINT) element.setAttribute(name, style.getPropertyValue(name));
    if (style.transform !== 'none') element.setAttribute('transform', style.transform);
    for (const name of ['style', 'class', 'role', 'id']) element.removeAttribute(name);
  });
  const { x, y, width, height } = picture.viewBox.baseVal;
  const ground = document.createElementNS(copy.namespaceURI, 'rect');
  const fill = getComputedStyle(picture.parentElement ?? picture).backgroundColor;
  for (const [name, value] of Object.entries({ x, y, width, height, fill })) ground.setAttribute(name, String(value));
  copy.prepend(ground);
  for (const name of copy.getAttributeNames()) if (name !== 'viewBox') copy.removeAttribute(name);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' });
}
