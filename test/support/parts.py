"""Settings as a config gives them, and a monitor for a device's worker."""

from duocade_kit.parameters import settings


def configured(parameters, values=(), **more):
    """Check values against a `parameters` module, and give a driver's `setting`."""
    options = {option.name: option for option in parameters.PARAMETERS}
    texts = {
        name: "\n".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in dict(values, **more).items()
    }
    return settings({name: options[name].parse(text) for name, text in texts.items()})


class Log(list):
    """What a worker said: each error's text, and "working"."""

    def working(self):
        self.append("working")

    def failed(self, error):
        self.append(str(error))
