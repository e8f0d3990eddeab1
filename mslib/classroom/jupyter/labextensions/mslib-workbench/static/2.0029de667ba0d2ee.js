"use strict";(self.rspackChunkmslib_workbench=self.rspackChunkmslib_workbench||[]).push([[2],{29(e,r,o){var t=o(30),i=o.n(t),n=o(31),a=(o.n(n))()(i());a.push([e.id,`/* No :has() high in the page: Chromium would restyle all of it at every step and key. */

/* The colours are those of mslib's listings, mixed with the theme's ink to suit light and dark. */
:is(.mslib-mnemonic, .mslib-register, .mslib-literal, .mslib-mark) {
  color: color-mix(in srgb, var(--mslib-colour) 72%, var(--jp-content-font-color0));
}
.mslib-mnemonic {
  --mslib-colour: #1f83c4;
  font-weight: 700;
}
.mslib-register {
  --mslib-colour: #009e73;
}
.mslib-literal {
  --mslib-colour: #d55e00;
}
.mslib-mark {
  --mslib-colour: #b5589a;
}
.mslib-magic,
.mslib-remark,
.mslib-dim {
  color: color-mix(in srgb, var(--jp-content-font-color0) 62%, var(--jp-layout-color0));
}
.mslib-magic {
  font-weight: 700;
}
.mslib-remark {
  font-style: italic;
}
.mslib-finding {
  background-color: #d55e0026;
}

#jp-main-statusbar.mslib-numbered [title^='Go to line number'] {
  visibility: hidden;
}

/* Tooltips. The class is repeated to outrank CodeMirror's light-only defaults. */
.cm-tooltip.cm-tooltip:is(.mslib-words, :has(.mslib-hover, .mslib-prose)) {
  background: var(--jp-layout-color0);
  color: var(--jp-content-font-color0);
  border: 1px solid var(--jp-border-color1);
  border-radius: 4px;
  box-shadow: var(--jp-elevation-z4);
  font: var(--jp-ui-font-size1) / 1.45 var(--jp-ui-font-family);
  max-width: min(46em, 90vw);
}
.mslib-words.mslib-words.mslib-words > ul {
  font: var(--jp-code-font-size) var(--jp-code-font-family);
}
.mslib-words.mslib-words .cm-completionDetail {
  font: var(--jp-ui-font-size1) var(--jp-ui-font-family);
  margin-left: 1em;
  opacity: 0.7;
}
.mslib-hover {
  padding: 0.4em 0.8em;
  max-height: 40vh;
  overflow: auto;
}
.mslib-prose {
  white-space: pre-line;
}
.mslib-prose code {
  font-family: var(--jp-code-font-family);
  background: #8882;
  padding: 0 0.2em;
}

/* Buttons on verdicts and stills. */
.mslib-bar {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;
}
.mslib-button {
  font: inherit;
  color: inherit;
  height: 2em;
  padding: 0 0.65em;
  background: var(--jp-layout-color0);
  border: 1px solid #8888;
  border-radius: 5px;
  cursor: pointer;
}
.mslib-button:hover {
  border-color: #1f83c4;
}
.mslib-main {
  background: #0b6aa8;
  color: #fff;
}
.mslib-notice:not(:empty),
.mslib-panel,
.mslib-panel > .mslib-bar {
  margin-top: 0.5em;
}
.mslib-panel {
  padding: 0.4em 0.8em;
  border-left: 4px solid #1f83c4;
}
.mslib-still > .mslib-bar {
  margin-bottom: 0.5em;
}
.mslib-still > :not(.mslib-bar, .ms-asleep) {
  opacity: 0.7;
}

/* The side panel. */
[data-jp-item-name='mslib-course'] .jp-ToolbarButtonComponent-label {
  margin-left: 4px;
}
.mslib-course {
  box-sizing: border-box;
  min-width: var(--jp-sidebar-min-width);
  height: 100%;
  padding: 10px;
  overflow: auto !important;
  background: var(--jp-layout-color1);
  color: var(--jp-ui-font-color1);
  font: var(--jp-ui-font-size1) / 1.4 var(--jp-ui-font-family);
}
.mslib-summary,
.mslib-news {
  display: grid;
  gap: 6px;
  margin-bottom: 12px;
}
.mslib-summary progress {
  width: 100%;
  height: 8px;
  border: 0;
  appearance: none;
  background: var(--jp-layout-color2);
}
.mslib-summary ::-webkit-progress-bar {
  background: none;
}
.mslib-summary ::-webkit-progress-value {
  background: #009e73;
}
.mslib-summary ::-moz-progress-bar {
  background: #009e73;
}
.mslib-news {
  padding: 8px;
  border-left: 4px solid #e69f00;
  background: #e69f001f;
  overflow-wrap: anywhere;
}
.mslib-news :is(h3, p) {
  margin: 0;
}
.mslib-link {
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}
.mslib-link:hover,
:is(.mslib-news, .mslib-summary) .mslib-link {
  text-decoration: underline;
}
.mslib-chapter {
  display: grid;
  grid-template-columns: 1.2em 1fr auto auto;
  justify-items: start;
  gap: 0 4px;
  padding: 4px 0;
  border-top: 1px solid var(--jp-border-color3);
}
summary.mslib-chapter {
  cursor: pointer;
}
summary.mslib-chapter::after {
  content: '▸';
}
[open] > summary.mslib-chapter::after {
  content: '▾';
}
.mslib-star {
  color: #e69f00;
}
.mslib-course ul {
  margin: 0 0 6px 1.4em;
  padding: 0;
}
.mslib-course li {
  display: grid;
  grid-template-columns: 1.2em 1fr;
  padding: 1px 0;
}
.mslib-passed {
  color: #009e73;
}
.mslib-tried {
  color: #d55e00;
}
`,""]),o.d(r,{},{A:a})},31(e){e.exports=function(e){var r=[];return r.toString=function(){return this.map(function(r){var o="",t=void 0!==r[5];return r[4]&&(o+="@supports (".concat(r[4],") {")),r[2]&&(o+="@media ".concat(r[2]," {")),t&&(o+="@layer".concat(r[5].length>0?" ".concat(r[5]):""," {")),o+=e(r),t&&(o+="}"),r[2]&&(o+="}"),r[4]&&(o+="}"),o}).join("")},r.i=function(e,o,t,i,n){"string"==typeof e&&(e=[[null,e,void 0]]);var a={};if(t)for(var s=0;s<this.length;s++){var l=this[s][0];null!=l&&(a[l]=!0)}for(var m=0;m<e.length;m++){var c=[].concat(e[m]);t&&a[c[0]]||(void 0!==n&&(void 0===c[5]||(c[1]="@layer".concat(c[5].length>0?" ".concat(c[5]):""," {").concat(c[1],"}")),c[5]=n),o&&(c[2]&&(c[1]="@media ".concat(c[2]," {").concat(c[1],"}")),c[2]=o),i&&(c[4]?(c[1]="@supports (".concat(c[4],") {").concat(c[1],"}"),c[4]=i):c[4]="".concat(i)),r.push(c))}},r}},30(e){e.exports=function(e){return e[1]}},23(e){var r=[];function o(e){for(var o=-1,t=0;t<r.length;t++)if(r[t].identifier===e){o=t;break}return o}function t(e,t){for(var i={},n=[],a=0;a<e.length;a++){var s=e[a],l=t.base?s[0]+t.base:s[0],m=i[l]||0,c="".concat(l," ").concat(m);i[l]=m+1;var p=o(c),d={css:s[1],media:s[2],sourceMap:s[3],supports:s[4],layer:s[5]};if(-1!==p)r[p].references++,r[p].updater(d);else{var u=function(e,r){var o=r.domAPI(r);return o.update(e),function(r){r?(r.css!==e.css||r.media!==e.media||r.sourceMap!==e.sourceMap||r.supports!==e.supports||r.layer!==e.layer)&&o.update(e=r):o.remove()}}(d,t);t.byIndex=a,r.splice(a,0,{identifier:c,updater:u,references:1})}n.push(c)}return n}e.exports=function(e,i){var n=t(e=e||[],i=i||{});return function(e){e=e||[];for(var a=0;a<n.length;a++){var s=o(n[a]);r[s].references--}for(var l=t(e,i),m=0;m<n.length;m++){var c=o(n[m]);0===r[c].references&&(r[c].updater(),r.splice(c,1))}n=l}}},25(e){var r={};e.exports=function(e,o){var t=function(e){if(void 0===r[e]){var o=document.querySelector(e);if(window.HTMLIFrameElement&&o instanceof window.HTMLIFrameElement)try{o=o.contentDocument.head}catch(e){o=null}r[e]=o}return r[e]}(e);if(!t)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");t.appendChild(o)}},27(e){e.exports=function(e){var r=document.createElement("style");return e.setAttributes(r,e.attributes),e.insert(r,e.options),r}},26(e,r,o){e.exports=function(e){var r=o.nc;r&&e.setAttribute("nonce",r)}},24(e){e.exports=function(e){if("u"<typeof document)return{update:function(){},remove:function(){}};var r=e.insertStyleElement(e);return{update:function(o){var t,i,n;t="",o.supports&&(t+="@supports (".concat(o.supports,") {")),o.media&&(t+="@media ".concat(o.media," {")),(i=void 0!==o.layer)&&(t+="@layer".concat(o.layer.length>0?" ".concat(o.layer):""," {")),t+=o.css,i&&(t+="}"),o.media&&(t+="}"),o.supports&&(t+="}"),(n=o.sourceMap)&&"u">typeof btoa&&(t+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(n))))," */")),e.styleTagTransform(t,r,e.options)},remove:function(){var e;null===(e=r).parentNode||e.parentNode.removeChild(e)}}}},28(e){e.exports=function(e,r){if(r.styleSheet)r.styleSheet.cssText=e;else{for(;r.firstChild;)r.removeChild(r.firstChild);r.appendChild(document.createTextNode(e))}}},22(e,r,o){var t=o(23),i=o.n(t),n=o(24),a=o.n(n),s=o(25),l=o.n(s),m=o(26),c=o.n(m),p=o(27),d=o.n(p),u=o(28),b=o.n(u),f=o(29),h={};h.styleTagTransform=b(),h.setAttributes=c(),h.insert=l().bind(null,"head"),h.domAPI=a(),h.insertStyleElement=d(),i()(f.A,h),f.A&&f.A.locals&&f.A.locals}}]);