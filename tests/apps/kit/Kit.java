import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.text.ParseException;
import javax.swing.*;
import javax.swing.text.MaskFormatter;

/** The Kit app in Swing. */
public class Kit {
  private final JLabel status = new JLabel("Status: ready");
  private final JPanel form = new JPanel(new GridLayout(0, 2, 6, 6));

  public static void main(String[] args) throws ParseException {
    MaskFormatter mask = new MaskFormatter("(###) ###-####");
    SwingUtilities.invokeLater(() -> new Kit().show(mask));
  }

  private <T extends JComponent> T add(String label, T control) {
    form.add(new JLabel(label));
    form.add(control);
    return control;
  }

  private void say(String text) {
    status.setText("Status: " + text);
  }

  private void show(MaskFormatter mask) {
    JFormattedTextField phone = add("Phone", new JFormattedTextField(mask));
    phone.addCaretListener(event -> say("Phone " + phone.getText()));
    JSpinner copies = add("Copies", new JSpinner(new SpinnerNumberModel(5, 0, 99, 1)));
    copies.addChangeListener(event -> say("Copies " + copies.getValue()));
    JSpinner day = add("Day", new JSpinner(new SpinnerListModel(new String[] {"Monday", "Tuesday", "Friday"})));
    day.addChangeListener(event -> say("Day " + day.getValue()));
    JSlider volume = add("Volume", new JSlider(0, 1000, 0));
    volume.addChangeListener(event -> say("Volume " + volume.getValue()));
    JComboBox<String> city = add("City", new JComboBox<>(new String[] {"Oslo", "Lima", "Cairo"}));
    city.setEditable(true);
    city.addItemListener(event -> say("City " + city.getSelectedItem()));

    JTabbedPane tabs = new JTabbedPane(JTabbedPane.TOP, JTabbedPane.SCROLL_TAB_LAYOUT);
    for (int number = 0; number < 20; number++) tabs.add("Sheet " + number, new JLabel("Text " + number));

    JList<String> pets = new JList<>(new String[] {"Ant", "Bee", "Cat"});
    pets.getAccessibleContext().setAccessibleName("Pets");
    pets.addListSelectionListener(event -> say(String.join("+", pets.getSelectedValuesList())));
    JTable people = new JTable(new String[][] {{"Young", "30"}, {"Old", "80"}}, new String[] {"Name", "Age"});
    people.setAutoCreateRowSorter(true);
    people.setPreferredScrollableViewportSize(new Dimension(120, 60));
    JCheckBoxMenuItem wrap = new JCheckBoxMenuItem("Wrap");
    wrap.addItemListener(event -> say(wrap.isSelected() ? "wrap on" : "wrap off"));

    JFrame window = new JFrame("Kit");
    window.setJMenuBar(new JMenuBar());
    window.getJMenuBar().add(new JMenu("View")).add(wrap);
    window.add(new JScrollPane(pets), BorderLayout.WEST);
    window.add(new JScrollPane(people), BorderLayout.EAST);
    window.add(form, BorderLayout.NORTH);
    window.add(tabs);
    window.add(status, BorderLayout.SOUTH);
    window.setSize(900, 400);
    window.setVisible(true);
  }
}
