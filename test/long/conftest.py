def pytest_collection_modifyitems(items):
    """The soak takes half an hour however idle the machine is, so it begins first."""
    items.sort(key=lambda item: item.path.name != "test_soak.py")
