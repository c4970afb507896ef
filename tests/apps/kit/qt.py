"""The Kit app in Qt: controls whose middle is not where they take a click, or that show a text in a form of their own."""

from PyQt6 import QtWidgets as Q

app = Q.QApplication([])
window, status = Q.QWidget(windowTitle="Kit"), Q.QLabel("Status: ready")
form = Q.QFormLayout(window)
form.addRow(status)


def add(label, widget, signal):
    getattr(widget, signal).connect(lambda value: status.setText(f"Status: {label} {value}"))
    form.addRow(label, widget)
    return widget


city = Q.QComboBox(editable=True)
city.addItems(["Oslo", "Lima", "Cairo"])
add("City", city, "textActivated")
add("Copies", Q.QSpinBox(value=5, maximumWidth=50), "valueChanged")
add("Volume", Q.QDial(maximum=1000), "valueChanged")
add("Phone", Q.QLineEdit(inputMask="(999) 999-9999"), "textChanged")

proxy = Q.QGroupBox("Use a proxy", checkable=True, checked=False)
Q.QVBoxLayout(proxy).addWidget(Q.QLineEdit())
proxy.toggled.connect(lambda on: status.setText(f"Status: proxy {'on' if on else 'off'}"))
form.addRow(proxy)

export, formats = Q.QToolButton(text="Export", popupMode=Q.QToolButton.ToolButtonPopupMode.MenuButtonPopup), Q.QMenu()
formats.addAction("As PDF", lambda: status.setText("Status: export PDF"))
export.setMenu(formats)
export.clicked.connect(lambda: status.setText("Status: export"))
form.addRow(export)

view, modes = Q.QPushButton("View"), Q.QMenu()
wrap = modes.addAction("Wrap")
wrap.setCheckable(True)
wrap.toggled.connect(lambda on: status.setText(f"Status: wrap {'on' if on else 'off'}"))
view.setMenu(modes)
form.addRow(view)

pets = Q.QListWidget(selectionMode=Q.QAbstractItemView.SelectionMode.MultiSelection)
pets.addItems(["Ant", "Bee", "Cat"])
pets.itemSelectionChanged.connect(
    lambda: status.setText(f"Status: {'+'.join(sorted(item.text() for item in pets.selectedItems()))}")
)
form.addRow("Pets", pets)

manual = Q.QTextBrowser(html='See <a href="manual">the manual</a> first', openLinks=False)
manual.anchorClicked.connect(lambda url: status.setText(f"Status: to {url.path()}"))
form.addRow(manual)

tabs = Q.QTabWidget()
for number in range(20):
    tabs.addTab(Q.QLabel(f"Text {number}"), f"Sheet {number}")
form.addRow(tabs)

window.resize(500, 800)
window.show()
app.exec()
