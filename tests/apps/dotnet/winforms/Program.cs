// The WinForms apps. --scene names one, and the default is the contract suite's Form.
using System;
using System.Drawing;
using System.Windows.Forms;

public static class Program
{
    [STAThread]
    public static void Main()
    {
        Application.EnableVisualStyles();
        Application.SetCompatibleTextRenderingDefault(false);
        using var icon = new NotifyIcon { Icon = SystemIcons.Application, Visible = Data.Option("--scene") == "tray" };
        Application.Run(Data.Option("--scene") switch { "office" => new Office(), "kit" => new Kit(), _ => (Form)new MainForm() });
    }
}

/// <summary>A form with a status strip, whose controls are placed as the designer places them.</summary>
public abstract class Scene : Form
{
    private readonly ToolStripStatusLabel status = new("Status: ready");

    protected Scene(string title, int width, int height)
    {
        (Text, StartPosition, Bounds) = (title, FormStartPosition.Manual, new Rectangle(20, 20, width, height));
        Controls.Add(new StatusStrip { Items = { status } });
    }

    protected void Say(string text) => status.Text = $"Status: {text}";

    protected static T Put<T>(Control parent, T control, int x, int y, int width = 80, int height = 24) where T : Control
    {
        control.SetBounds(x, y, width, height);
        parent.Controls.Add(control);
        return control;
    }

    protected static Button ButtonFor(string text, Action act)
    {
        var button = new Button { Text = text };
        button.Click += (_, _) => act();
        return button;
    }

    /// <summary>A field is named by the label before it in the tab order.</summary>
    protected T Labelled<T>(string text, T field, int x, int y, int height = 24) where T : Control
    {
        Put(this, new Label { Text = text }, x, y, 70);
        return Put(this, field, x + 75, y, 170, height);
    }
}
