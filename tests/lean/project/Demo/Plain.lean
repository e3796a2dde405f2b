import Demo.Modular

/-! # Plain

Text with $x^2$. -/

namespace Demo

/-- Twice `n`.

    Indented with the comment. -/
def double (n : Nat) : Nat := n + n

theorem double_eq (n : Nat) : double n = 2 * n := by unfold double; omega

private theorem helper : double 1 = 2 := double_eq 1

theorem through_helper : 2 = double 1 := helper.symm

/-! Between. -/

noncomputable def pick {ι : Type _} [Nonempty ι] (_a _b : Nat) : ι := Classical.ofNonempty

class Pointed (α : Type) where
  /-- The point. -/
  point : α

instance : Pointed Nat := ⟨0⟩

theorem direct : False := sorry

private theorem gap : 0 = 1 := sorry

theorem through_private : 1 = 0 := gap.symm

def through_auxiliary (n : Nat) : Fin (n + 1) := ⟨n, by have := gap; omega⟩

def through_termination (n : Nat) : Nat := if n = 0 then 0 else through_termination (n + 1)
termination_by n
decreasing_by sorry

theorem through_module : 3 = 1 + 1 := modular_sorry

opaque through_opaque : Nat := sorry

inductive Tainted where
  | bad : (sorry : Prop) → Tainted
  | good

def through_constructor : Tainted := .good

axiom oracle : 2 < 1

theorem assumed : 2 ≤ 1 := Nat.le_of_lt oracle

theorem both : 2 < 1 ∧ False := ⟨oracle, direct⟩

theorem native : 123 * 456 = 56088 := by native_decide

unsafe def circular (n : Nat) : False := circular n

partial def search (n : Nat) : Nat := search (n + 1)

end Demo
