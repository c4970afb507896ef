export { Actuator } from './actuator/actuator.js';
export { hasFocus } from './client/actions/keys.js';
export { DOUBLE_CLICK } from './client/actions/pointer.js';
export { describeElement, findStrictly, notFound, withElement } from './client/actions/target.js';
export { isChecked } from './client/actions/toggle.js';
export { App } from './client/app.js';
export { AppProcess } from './client/app-process.js';
export { type AriaNode, ariaNodes, asLiteral, isPattern, renderAria, renderFrame } from './client/aria.js';
export { type Assertion, runAssertion } from './client/assertion.js';
export { type Call, CallContext, type CallHook } from './client/calls.js';
export { Desktop, stateOf } from './client/desktop.js';
export { resolveOn, TempFolder } from './client/files.js';
export { cellUnder, headersOf } from './client/find/grid.js';
export { labelBeside } from './client/find/labels.js';
export { query } from './client/find/query.js';
export { uniqueSelector } from './client/find/suggest.js';
export { attachByTitle, attachTo, waitForWindow, windowsTitled } from './client/find-window.js';
export { selectorOf, sessionOf } from './client/handles.js';
export { cutTemplate } from './client/image/cut.js';
export { connectionFileFor } from './client/link/choose-host.js';
export type { Connection } from './client/link/connection.js';
export { SupervisorLink } from './client/link/supervisor-link.js';
export { unreadRowsIn } from './client/lists/gaps.js';
export { isVirtual, isWide, placeOf, rowCountOf, rowsOf } from './client/lists/rows.js';
export { Locator } from './client/locator.js';
export type { AppOptions } from './client/options.js';
export { capture, overlay, type Pixels, toPng } from './client/pixels.js';
export { printAs } from './client/printing.js';
export { NotYet } from './client/progress.js';
export { attributeOf, findVisible, inputValueOf, isEditable, textOf, unlessIncomplete } from './client/reading.js';
export { captureTarget } from './client/screenshot.js';
export { paint, secretPlaces } from './client/secret-places.js';
export type { SecretTexts } from './client/secret-texts.js';
export { MASK, Secrets } from './client/secrets.js';
export { type Job, Session } from './client/session.js';
export { pickerShows } from './client/values/pickers.js';
export { isMissedScan, until } from './client/waiting.js';
export { AppWindow } from './client/window.js';
export { AppWatch } from './observer/watch.js';
export { currentPlatform, platformDoctor, platformFirstUse, platformName, THIS_PLATFORM } from './platform/index.js';
export { nativeModules } from './platform/native-modules.js';
export type {
  AppScope,
  Capture,
  Closable,
  HeardInput,
  NativeWindow,
  Platform,
  Trees,
  Windows,
} from './platform/seam.js';
export type { Check, Finding } from './platform/setup.js';
export { type AppOutput, describeExit } from './supervisor/output.js';
export { bind, type Endpoint, orderedSender, serverOptions } from './transport/endpoint.js';
export { RequestClient } from './transport/request-client.js';
export { RequestServer } from './transport/request-server.js';

/** Only `serve` needs it, so a spec does not load it. */
export const loadHost = () => import('./host/host.js');
