"""Every line said and every phrase understood."""
