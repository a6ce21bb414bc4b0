struct reading { double value; float error; };
int reading_put(struct reading reading);
