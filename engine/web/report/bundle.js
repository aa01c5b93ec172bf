// Made from main.ts by `make reports`.
"use strict";(()=>{function b(e,t,n={},o=""){let r=document.createElementNS(e.namespaceURI,t);for(let[a,i]of Object.entries(n))r.setAttribute(a,`${i}`);return r.textContent=`${o}`,
e.appendChild(r)}function g(e,t=1){let n=Math.abs(e).toFixed(t);return(Number(n)?e>0?"+":"\u2212":"")+n}function $(e){return`${Math.round(100*e)}%`}function w(e=""){
return e.split("/")[0]}function y({width:e,height:t},n){let o=/^(\d+)-(\d+)/.exec(n),r=/^([a-z])(\d+)$/i.exec(n);return o?(t-Number(o[2]))*e+Number(o[1])-1:r?(Number(
r[2])-1)*e+parseInt(r[1],36)-10:-1}function L({width:e},t){return[t%e,Math.floor(t/e)]}function G(e,{width:t,height:n,baize:o}){let r=o?.27:Math.min(.5,.2+t/80),a=.6+1.5*r;e.setAttribute("viewBox",`${-a} ${-a} ${t+a-.4} ${n+a-.4}`),e.setAttribute(
"class",o?"board discs":"board dots"),b(e,"rect",{class:"ground",x:-.5,y:-.5,width:t,height:n,rx:.06});let i="";for(let s=o?.5:0;s<t-.6;s++)i+=`M${s} -.5v${n}`;
for(let s=o?.5:0;s<n-.6;s++)i+=`M-.5 ${s}h${t}`;b(e,"path",{class:"grid",d:i});let c=b(e,"g",{class:"coordinates","font-size":r,"aria-hidden":"true"});for(let s=0;s<
t;s++)b(c,"text",{x:s,y:-.55-.35*r},o?(s+10).toString(36):s+1);for(let s=0;s<n;s++)b(c,"text",{x:-.55-.7*r,y:s+.35*r},o?s+1:n-s)}var A=new WeakMap;function z(e,t){
let n=`${t.width} ${t.height} ${t.baize}`;return A.get(e)?.shape!==n&&(e.replaceChildren(),G(e,t),A.set(e,{shape:n,under:b(e,"g"),stones:b(e,"g"),over:b(e,"g"),
stoneAt:new Map})),A.get(e)}function O(e,t,n,o){let[r,a]=L(t,n);return b(e,"circle",{cx:r,cy:a,...o})}function P({stones:e,stoneAt:t},n,o){[...o].map(Number).forEach(
(r,a)=>{let i=r%3,c=r>2&&Math.floor(r/3)!==i,s=i?`stone ${"bw"[i-1]}${c?" captured":""}`:void 0;t.get(a)?.getAttribute("class")!==s&&(t.get(a)?.remove(),t.delete(
a),s&&t.set(a,O(e,n,a,{class:s,r:n.baize?.42:.29})))})}function S(e,t,n){let{baize:o}=t,r=z(e,t),{under:a,over:i}=r,c=(m,f,l)=>m>=0&&O(i,t,m,{class:f,r:l}),s=(m,f,l,u)=>{
let[p,F]=L(t,m);m>=0&&b(i,"text",{class:`label ${u}`,x:p,y:F+.36*l,"font-size":l},f)};a.replaceChildren(),i.replaceChildren();for(let[m,f,...l]of n.outlines){let u=l.
map(p=>L(t,p)).join(" ");b(a,"polygon",{class:`${f?"threat":"chain"} ${"bw"[m]}`,points:u})}for(let[m,f]of n.danger??[])O(a,t,m,{class:"danger",r:.56,"fill-opac\
ity":.9*f});P(r,t,n.cells);for(let m of n.legal??[])c(m,"legal",.1);n.line||c(n.last,"last",.1),n.candidates?.forEach(({move:m,score:f},l)=>{c(y(t,m),l?"candida\
te":"candidate best",o?.36:.5),s(y(t,m),g(f,Math.abs(f)<9.95?1:0),o?.25:.33,"dark")}),n.line?.forEach((m,f)=>s(m,f+1,.43,o&&n.cells[m]==="2"?"dark":"light")),c(
n.ringed??-1,"ring",o?.43:.58)}function d(e){return document.getElementById(e)}function x(e,t){return e.baize?t==="black"?"Black":"White":t==="black"?"Blue":"Red"}function k(e,t,n,o={}){b(e,"\
button",o,t).addEventListener("click",n)}function M(e,t,n,o){let r=b(e,"tr",{class:n?"mistake":""});for(let a of t)b(r,"td",{},a);r.addEventListener("click",o)}
function E(e){for(let[t,n]of Object.entries(e))d(t)?.addEventListener("click",n);document.onkeydown=t=>{!Object.hasOwn(e,t.key)||t.altKey||t.ctrlKey||t.metaKey||
(t.preventDefault(),e[t.key]())}}var B=-1,T=e=>(e.loss??0)>=.5,C=e=>`${e} game${e===1?"":"s"}`;function K(e){return[`${e.line}. ${e.own?"They":"Their opponents"} played ${e.move} in ${C(e.games)}\
.`,T(e)&&`It loses ${e.loss?.toFixed(1)} against ${e.best}.`,e.reply&&`The best answer is ${e.reply}, which is ringed, and scores ${g(-(e.value??0))}.`,e.leaves_book&&
"It leaves the book.",e.transposes&&"It transposes to a commoner line."].filter(Boolean).join(" ")}function _(e){let{moves:t}=e,n=i=>[...t.keys()].filter(c=>t[c].
parent===i),o=B;function r(i){o=i;let c=t[i],{cells:s,outlines:m,last:f}=c??e;S(d("board"),e,{cells:s,outlines:m,last:f,ringed:y(e,c?.reply??"")}),d("verdict").
textContent=c?K(c):"The start. Pick a move, or a line below.",d("branches").replaceChildren();for(let l of n(i)){let u=t[l],p=[u.move,u.games,$(u.share),u.score===
null?"":$(u.score),u.loss?.toFixed(1)??""];M(d("branches"),p,T(u),()=>r(l))}}function a(i,c){for(let s of e[i])k(d(i),`${t[s].line} (${c(t[s])})`,()=>r(s));e[i].
length||(d(i).textContent="None.")}document.title=d("title").textContent=`${e.player} as ${x(e,e.colour)}`,d("about").textContent=`${C(e.games)}: ${e.wins} won,\
 ${e.draws} drawn and ${e.losses} lost.`,a("aims",i=>`${$(i.likelihood)} of the time; answer ${i.reply}`),a("costliest",i=>`loses ${i.loss?.toFixed(1)} in ${C(i.
games)}`),a("book_exits",i=>C(i.games)),E({Home:()=>r(B),ArrowLeft:()=>r(t[o]?.parent??B),ArrowRight:()=>r(n(o)[0]??o)}),r(e.aims[0]??B)}var h={left:40,width:430,top:24,height:116,whole:480};function v(e,t,n){let o=[...e.cells],r=t.steps.slice(0,n);for(let i of r)for(let c=1;c<i.length;c+=2)o[i[c]]=
`${i[c+1]}`;let a=e.outlines.filter(([,i])=>!i);return{cells:o.join(""),outlines:a,last:-1,line:r.map(([i])=>i)}}function R(e){let t=n=>e[n]?.gravity??0;return[
...e.keys()].filter(t).sort((n,o)=>t(o)-t(n))}function N(e,t,n){return R(e).filter(o=>(o-t)*n>0).sort((o,r)=>(o-r)*n)[0]??t}function I(e,t,n,o,r){let a=n.flatMap(
(l,u)=>{let p=l?.colour==="black"?1:-1;return l?[{turn:u,lead:p*l.best_score,edge:p*(2*l.best_chance-1),isMistake:l.gravity>0}]:[]}),i=Math.ceil(Math.max(4,...a.
map(({lead:l})=>Math.abs(l)))),c=Math.max(n.length-1,1),s=l=>h.left+h.width*l/c,m=l=>h.top+h.height*(1-l)/2;e.replaceChildren(),e.setAttribute("viewBox",`0 0 ${h.
whole} 150`),b(e,"text",{x:h.left,y:15},t);let f=a.map(({turn:l,edge:u})=>`${s(l)},${m(u)}`).join(" ");a.length&&b(e,"polygon",{class:"chance",points:`${s(a[0].
turn)},${m(0)} ${f} ${s(a[a.length-1].turn)},${m(0)}`});for(let l of[1,0,-1])b(e,"path",{class:"rule",d:`M${h.left} ${m(l)}h${h.width}`}),b(e,"text",{x:h.left-5,
y:m(l)+4,"text-anchor":"end"},g(l*i,0));b(e,"polyline",{points:a.map(({turn:l,lead:u})=>`${s(l)},${m(u/i)}`).join(" ")});for(let{turn:l,lead:u}of a.filter(({isMistake:p})=>p))
b(e,"circle",{cx:s(l),cy:m(u/i),r:3});o>=0&&b(e,"path",{class:"shown",d:`M${s(o)} ${h.top}v${h.height}`}),e.onclick=l=>{let u=e.getBoundingClientRect(),p=(l.clientX-
u.left)*h.whole/u.width;r(Math.max(0,Math.min(n.length-1,Math.round((p-h.left)*c/h.width))))}}function H(e,t){let n=x(e,t.colour),o=(i,c)=>`${g(i)}${t.exact?" exactly":`, ${$(c)} to win`}`,r=`${t.best} (${o(t.best_score,t.best_chance)})`;if(!t.move)return`${n}\
 to move. Best is ${r}.`;let a=`${n} plays ${w(t.move)} (${o(t.score,t.chance)})`;return t.loss<.05&&!t.gravity?`${a}. Nothing is better.`:`${a}${t.gravity?", a\
 mistake":""}. Best is ${r}, by ${t.loss.toFixed(1)}.`}function q(e,t){e.moves.forEach((n,o)=>{let r=n.exact?`=${g(n.score,0)}`:g(n.score),a=n.loss>=.05?[n.best,
n.loss.toFixed(1)]:["",""];M(d("moves"),[o+1,x(e,n.colour),w(n.move),r,$(n.chance),...a],n.gravity>0,()=>t(o))});for(let n of R(e.moves).slice(0,5)){let o=e.moves[n],
r=`${$(o.best_chance)} to win became ${$(o.chance)}`;k(d("worst"),`${n+1}. ${x(e,o.colour)} ${w(o.move)} ${g(-o.loss)}`,()=>t(n),{title:r})}d("worst").children.
length||(d("worst").textContent="None.")}function j(e){let t=[...e.moves,e.final],n=0,o=0;function r(i,c=0){n=Math.max(0,Math.min(i,t.length-1));let s=t[n];o=Math.
max(0,Math.min(c,s.steps.length)),S(d("board"),e,o?v(s,s,o):{...s,ringed:y(e,w(s.move))});let m=`${x(e,"black")}'s lead (line) and winning chance (shade)`;I(document.
querySelector("#graph"),m,t,n,r),d("line").replaceChildren(),s.pv.slice(0,s.steps.length).forEach((l,u)=>{k(d("line"),l,()=>r(n,u+1===o?0:u+1),{"aria-pressed":`${u<
o}`})}),d("verdict").textContent=e.over&&!s.move?`The game is over: ${e.result}.`:`Move ${n+1}: ${H(e,s)}`,d("comment").textContent=t[n-1]?.comment??"";let f=[...d(
"moves").children];f.forEach((l,u)=>l.classList.toggle("current",u===n)),d("scroller").scrollTop=((f[n]??f.at(-1))?.offsetTop??0)-110}document.title=d("title").
textContent=`${e.black||"Black"} against ${e.white||"White"}`;let a=e.baize?"Reversi":`Dots, ${e.width}\xD7${e.height}`;d("about").textContent=[a,e.opening,e.result,
e.comment].filter(Boolean).join(" \xB7 "),d("dots-legend").hidden=e.baize,q(e,r),E({Home:()=>r(0),End:()=>r(t.length),ArrowLeft:()=>r(n-1),ArrowRight:()=>r(n+1),
ArrowUp:()=>r(n,o-1),ArrowDown:()=>r(n,o+1),p:()=>r(N(t,n,-1)),n:()=>r(N(t,n,1))}),r(Number(location.hash.slice(1))||0)}var{review:V,preparation:D}=JSON.parse(d("data").textContent??"");for(let e of document.querySelectorAll(V?".for-preparation":".for-review"))e.remove();V?j(V):_(
D);})();
