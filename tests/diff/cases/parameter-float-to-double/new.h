int volume_set(double level);
