int plot(int points[]);
