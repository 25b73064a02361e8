// Sets each character alone, in the font that the other templates use.
#import "parts.typ": data, serif
#set text(font: serif)
#data.characters.join(parbreak())
