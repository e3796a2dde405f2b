module
import Vendor

set_option doc.verso true

/-! Written in *Verso*. -/

/-- A _modular_ theorem. -/
public theorem modular_sorry : 3 = 1 + 1 := borrowed.symm

public def modular_sealed : Nat := sealed + 1

public theorem modular_proved : 1 + 1 = 2 := rfl

theorem modular_private : True := trivial
