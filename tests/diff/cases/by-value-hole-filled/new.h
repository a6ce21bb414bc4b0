struct reading { double value; float error; int sensor; };
int reading_put(struct reading reading);
