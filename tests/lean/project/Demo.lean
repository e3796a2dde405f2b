import Demo.Modular
import Demo.Plain
