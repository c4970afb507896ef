import javax.swing.JFrame;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.SwingUtilities;

/** The grid of grid.py, in Swing. Its argument is the number of rows. */
public class Grid {
  private static final String[] COLUMNS = {"A", "B", "C", "D", "E"};

  public static void main(String[] args) {
    String[][] cells = new String[Integer.parseInt(args[0])][COLUMNS.length];
    for (int row = 0; row < cells.length; row++) {
      for (int at = 0; at < COLUMNS.length; at++) cells[row][at] = COLUMNS[at] + row;
    }
    SwingUtilities.invokeLater(() -> {
      JFrame window = new JFrame("Grid");
      window.add(new JScrollPane(new JTable(cells, COLUMNS)));
      window.setSize(560, 400);
      window.setVisible(true);
    });
  }
}
