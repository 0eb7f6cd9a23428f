"""The machines that the SVM is compared with. Each trains from several random starts at once."""
