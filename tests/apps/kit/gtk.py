"""Usage: gtk.py 3|4. The Kit app in GTK."""

import itertools
import sys

import gi

gi.require_version("Gtk", f"{sys.argv[1]}.0")
from gi.repository import Gio, GLib, Gtk

IS_4 = sys.argv[1] == "4"
START = Gtk.Align.START
ICONS = [f"Icon {number}" for number in range(300)]

if IS_4:
    Gtk.init()
grid, status = Gtk.Grid(row_spacing=6, column_spacing=12), Gtk.Label(label="Status: ready")
grid.attach(status, 0, 0, 2, 1)
lines = itertools.count(1)


def say(text):
    status.set_text(f"Status: {text}")


def add(widget, label=None):
    line = next(lines)
    if label:
        grid.attach(Gtk.Label(label=label, xalign=0), 0, line, 1, 1)
    grid.attach(widget, 1, line, 1, 1)
    return widget


def choice(label, box, options):
    for option in options:
        box.append_text(option)
    box.set_active(0)
    add(box, label).connect("changed", lambda _: say(f"{label} {box.get_active_text()}"))


def icon_view():
    store = Gtk.ListStore(str)
    for icon in ICONS:
        store.append([icon])
    view = Gtk.IconView(model=store, text_column=0)
    view.connect("selection-changed", lambda _: [say(store[path][0]) for path in view.get_selected_items()])
    return view


def grid_view():
    factory, model = Gtk.SignalListItemFactory(), Gtk.SingleSelection(model=Gtk.StringList.new(ICONS))
    factory.connect("bind", lambda _, cell: cell.set_child(Gtk.Label(label=cell.get_item().get_string())))
    model.connect("notify::selected", lambda *_: say(ICONS[model.get_selected()]))
    return Gtk.GridView(model=model, factory=factory)


choice("City", Gtk.ComboBoxText.new_with_entry(), ["Oslo", "Lima", "Cairo"])
choice("Size", Gtk.ComboBoxText(), ["Small", "Medium", "Large"])

copies = Gtk.SpinButton(adjustment=Gtk.Adjustment(value=5, upper=99, step_increment=1), halign=START, width_chars=2)
add(copies, "Copies").connect("value-changed", lambda _: say(f"Copies {copies.get_value_as_int()}"))
volume = Gtk.Scale.new_with_range(Gtk.Orientation.HORIZONTAL, 0, 1000, 1)
add(volume, "Volume").connect("value-changed", lambda _: say(f"Volume {volume.get_value():.0f}"))
wifi = add(Gtk.Switch(halign=START), "Wifi")
wifi.connect("notify::active", lambda *_: say(f"Wifi {'on' if wifi.get_active() else 'off'}"))

post, courier = (add((Gtk.CheckButton if IS_4 else Gtk.RadioButton)(label=way)) for way in ("Post", "Courier"))
(courier.set_group if IS_4 else courier.join_group)(post)
courier.connect("toggled", lambda _: say("by courier"))

tiles = add(Gtk.FlowBox())
for number in range(6):
    tiles.insert(Gtk.Label(label=f"Tile {number}"), -1)
tiles.connect("child-activated", lambda _, tile: say(f"Tile {tile.get_index()} chosen"))
add(Gtk.ScrolledWindow(child=grid_view() if IS_4 else icon_view(), min_content_height=160, min_content_width=320))

pets = add(Gtk.ListBox(selection_mode=Gtk.SelectionMode.MULTIPLE), "Pets")
for pet in ("Ant", "Bee", "Cat"):
    pets.insert(Gtk.Label(label=pet), -1)
chosen = lambda: sorted(row.get_child().get_text() for row in pets.get_selected_rows())
pets.connect("selected-rows-changed", lambda _: say("+".join(chosen())))

wrap, actions, modes = Gio.SimpleAction.new_stateful("wrap", None, GLib.Variant("b", False)), Gio.SimpleActionGroup(), Gio.Menu()
wrap.connect("notify::state", lambda *_: say(f"wrap {'on' if wrap.get_state().get_boolean() else 'off'}"))
actions.add_action(wrap)
modes.append("Wrap", "view.wrap")
grid.insert_action_group("view", actions)
add(Gtk.MenuButton(label="View", menu_model=modes))

pages = add(Gtk.Notebook(show_tabs=False))
pages.append_page(Gtk.Label(label="The only page"))

window = Gtk.Window(title="Kit", child=grid)
window.present() if IS_4 else window.show_all()
GLib.MainLoop().run()
