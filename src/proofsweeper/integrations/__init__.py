"""What lies outside the program: model servers, replay readers and the sandbox."""
