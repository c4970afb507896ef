using System.Linq;
using System.Windows.Forms;

/// <summary>The Kit app in WinForms.</summary>
public class Kit : Scene
{
    public Kit() : base("Kit", 520, 520)
    {
        var city = Labelled("City", new ComboBox { Items = { "Oslo", "Lima", "Cairo" } }, 8, 36);
        city.SelectedIndexChanged += (_, _) => Say($"City {city.Text}");
        var copies = Labelled("Copies", new NumericUpDown { Value = 5 }, 8, 66);
        copies.Width = 44;
        copies.ValueChanged += (_, _) => Say($"Copies {copies.Value}");
        var day = Labelled("Day", new DomainUpDown { Items = { "Monday", "Tuesday", "Friday" }, SelectedIndex = 0 }, 8, 96);
        day.TextChanged += (_, _) => Say($"Day {day.Text}");
        var phone = Labelled("Phone", new MaskedTextBox("(999) 000-0000"), 8, 126);
        phone.TextChanged += (_, _) => Say($"Phone {phone.Text}");
        var volume = Labelled("Volume", new TrackBar { Maximum = 1000, LargeChange = 100, TickFrequency = 100 }, 8, 156);
        volume.ValueChanged += (_, _) => Say($"Volume {volume.Value}");

        var tabs = Put(this, new TabControl(), 8, 220, 480, 160);
        for (var number = 0; number < 20; number++)
            tabs.TabPages.Add(new TabPage($"Sheet {number}") { Controls = { new Label { Text = $"Text {number}" } } });

        var pets = Put(this, new ListBox { AccessibleName = "Pets", SelectionMode = SelectionMode.MultiSimple, Items = { "Ant", "Bee", "Cat" } }, 300, 36, 120, 80);
        pets.SelectedIndexChanged += (_, _) => Say(string.Join("+", pets.SelectedItems.Cast<string>()));

        var wrap = new ToolStripMenuItem("Wrap") { CheckOnClick = true };
        wrap.CheckedChanged += (_, _) => Say(wrap.Checked ? "wrap on" : "wrap off");
        var export = new ToolStripSplitButton("Export", null, new ToolStripMenuItem("As PDF", null, (_, _) => Say("export PDF")));
        export.ButtonClick += (_, _) => Say("export");
        Controls.Add(new ToolStrip { Items = { export, new ToolStripDropDownButton("View", null, wrap) } });
    }
}
