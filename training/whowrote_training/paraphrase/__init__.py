"""The recipes behind paraphrasing: the quantizer, the adapter and the adversarial loop."""
