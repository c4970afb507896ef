import { createRequire } from 'node:module';
import { fail, readJson } from './run.mjs';

const LINUX = 'engine/src/platform/linux';
const { backend, fontsAndIcons, example } = readJson('packages', LINUX, 'debian-packages.json');

/** Debian and Ubuntu packages, by what needs them. */
export const PACKAGES = {
  desktop: [...Object.values(backend), ...fontsAndIcons],
  showcase: [...example, 'mousepad', 'kolourpaint', 'breeze-icon-theme'],
  tests: [
    'python3-gi',
    'python3-gi-cairo',
    'gir1.2-gtk-3.0',
    'gir1.2-gtk-4.0',
    'python3-pyqt5',
    'python3-pyqt6',
    'qt6-qpa-plugins',
    'python3-zmq',
    'gtk-3-examples',
    'gnome-calculator',
    'chromium',
    'default-jdk',
    'libatk-wrapper-java-jni',
    'procps',
    'x11-apps',
    'x11-utils',
    'x11-xkb-utils',
    'xclip',
    'xdotool',
  ],
  slow: [
    'python3-pyqt6.qtwebengine',
    'gir1.2-ayatanaappindicator3-0.1',
    'gir1.2-notify-0.7',
    'libnotify-bin',
    'gitk',
    'iproute2',
  ],
  gallery: [
    'keepassxc',
    'designer-qt6',
    'qt6-qpa-plugins',
    'libreoffice-writer',
    'libreoffice-calc',
    'libreoffice-gtk3',
    'thunar',
    'firefox-esr',
    'jedit',
    'geany',
    'sqlitebrowser',
    'logisim',
    'chromium',
    'default-jre',
    'libatk-wrapper-java-jni',
  ],
  bench: [
    'python3-dogtail',
    'python3-pyatspi',
    'gir1.2-gtk-3.0',
    'gsettings-desktop-schemas',
    'xdotool',
    'default-jdk',
  ],
};

/** Installs those of the packages that are missing, or ends the process with the command that would. Build first. */
export function installSystemPackages(wanted) {
  if (process.platform !== 'linux') return;
  const { installPackages, missingPackages, notDebian } = createRequire(import.meta.url)(`../dist/${LINUX}/apt.js`);
  const missing = missingPackages(wanted);
  try {
    if (!missing) console.log(notDebian(wanted));
    else if (missing.length > 0) installPackages(missing, console.log);
  } catch (error) {
    fail(error.message);
  }
}
